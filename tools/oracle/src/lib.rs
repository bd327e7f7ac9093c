//! Asks a real opt for costs.
