"""The checks behind the exercises: one module per lesson, and five that they share.

`checking` holds the three ways to check an exercise. It uses `reading` to make sense of an answer,
`comparing` to hold it against the right one, and `verdicts` and `showing` to report what it found.
"""
