version: 1
description: The first reading is all null.
servers:
  weather:
    tools:
      get_weather:
        description: The current weather in a city.
        parameters: {city: string}
        replies:
          - when: {city: Oslo}
            reply: {city: Oslo, celsius: 14}
          - error: No such city.
turns:
  - user: How warm is it in Oslo?
    about: {city: Oslo}
expect:
  celsius: {type: number, path: celsius, aliases: [temperature]}
faults:
  - {fault: null-fields, tool: get_weather, calls: 1}
