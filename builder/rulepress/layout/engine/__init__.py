"""In: HTML and CSS. Out: pages and what lies on them. All use of WeasyPrint's insides is here."""
