title: Magic
description: Salt circles and small mercies.
attributes:
  Magic: {track: yes}
