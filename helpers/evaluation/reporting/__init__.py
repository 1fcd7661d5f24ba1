"""The parts of a report: data made ready, the findings, and the words for them."""
