homeassistant:
  internal_url: http://127.0.0.1:8123
http:
  server_host: 127.0.0.1
  server_port: 8123
api:
auth:
config:
demo:
mobile_app:
assist_satellite:
  - platform: bedside
