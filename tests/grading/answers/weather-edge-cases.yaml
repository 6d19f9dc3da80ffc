like: weather
answers:
  ok:
    correct:
    - It's -3.5°C with snow in Oslo, and sunset is at 3:12 PM. Bundle up, and keep your windshield clear!
    - 'Oslo: −3.5 °C (about 26 °F), light snow, 81% humidity. Sunset 15:12.'
    - 'Expect a snow day: -3.5 C, sunset at 15:12.'
