"""Readings above Japanese and Chinese words. WeasyPrint has no ruby layout, so each gets a `<ruby>` of its own."""

from rulepress.markdown.elements import Element, make


def pair_readings(root: Element) -> None:
    for bracket in list(root.iter("rp")):
        bracket.drop_tree()  # Only for programs that cannot set a reading above its word.
    for ruby in list(root.iter("ruby")):
        last = ruby
        for reading in ruby.findall("rt"):
            rest = list(reading.itersiblings())
            if not (rest or (reading.tail or "").strip()):
                break
            following = make("ruby", reading.tail or "")
            following.extend(rest)
            following.tail, last.tail, reading.tail = last.tail, None, None
            last.addnext(following)
            last = following
