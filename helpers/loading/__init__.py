"""Load a data set, and hold what its folders say against what its images show."""
