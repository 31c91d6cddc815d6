//! UCI and XBoard: lines in, lines out.
