"""In: a YAML, JSON or CSV file, a workbook or a folder of notes. Out: named entries whose fields know their place."""
