title: Winter
collections:
  Storms:
    entries:
      Sleet: {hours: 2, text: Nobody sees the shore.}
