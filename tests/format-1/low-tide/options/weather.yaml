title: Weather
collections:
  Storms:
    entries:
      Fog: {hours: 6, text: The bell sounds from all sides.}
