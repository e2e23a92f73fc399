language: de
chapters:
  replace:
    chapters/rules.md: editions/de/regeln.md
  drop: [chapters/secrets.md]
  add:
    - {file: editions/de/vorwort.md, before: editions/de/regeln.md}
    - {file: editions/de/nachwort.md, after: editions/de/regeln.md}
