//! Fitted times for big integers and linear recurrences.
