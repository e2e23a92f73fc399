"""In: finished PDFs. Out: the same with working forms, imposed for print, or read back as characters."""
