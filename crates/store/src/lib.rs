//! Atomic storage for households and their receipts.
