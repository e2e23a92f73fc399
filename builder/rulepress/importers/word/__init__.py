"""In: a .docx file. Out: a draft."""
