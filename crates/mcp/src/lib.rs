//! Threshold's tools, and their MCP endpoint.
