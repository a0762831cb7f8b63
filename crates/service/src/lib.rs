//! Threshold's one write path, credentials and timers.
