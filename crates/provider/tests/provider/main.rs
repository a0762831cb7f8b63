//! A provider, through its tools and its staff's actions.

mod leases;
mod offers_file;

const BEDS: &str = include_str!("../../../../fixtures/providers/willowbank.csv");
