//! Threshold's pages.
