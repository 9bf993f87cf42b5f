"""The ASGI layer between uvicorn and Django. A request that waits here holds no thread."""
