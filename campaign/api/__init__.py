"""The REST API. Views read through `access` and write through `services`, as the pages do."""
