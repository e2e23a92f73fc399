"""In: the book and the sheet as data. Out: laid-out pages, checked for lost text, and PDF bytes."""
