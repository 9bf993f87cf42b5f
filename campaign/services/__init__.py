"""Every write. Each takes the campaign's lock through `ledger.writing`, and raises `BadInput`."""
