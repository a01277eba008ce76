format: 1
scenarios:
  a chosen course is played, and its score tells where the run began and ended:
    screen: title
    steps:
      - {choose: COURSES, screen: courses, shows: The Meadow}
      - {menu: [down, right], shows: Firefly Cave}
      - {menu: accept, screen: none, shows: COURSE 7}
      - do: [{add: {game.score: 50}}, {level: course_10}]
        ticks: 2
      - do: {level: next}
        until: screen == won
      - {ticks: 90, shows: [HOME AT LAST!, Old Grey has flown]}
      - {choose: CONTINUE, screen: name_entry}
      - {ticks: 90}
      - {type: ann, menu: accept, screen: scores, shows: COURSE 7-10}
