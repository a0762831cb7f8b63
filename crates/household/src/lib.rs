//! A household's rules, routines and plan, with no I/O.
