# Settings for openapi-python-client, which can send a table only as bytes.
content_type_overrides:
  text/csv: application/octet-stream
  application/x-ndjson: application/octet-stream
