//! A BLAKE3 chain of receipts.
