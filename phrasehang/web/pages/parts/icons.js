/** Paths for `icon`. */
export const ICONS = {
  back: "M15 5l-7 7 7 7",
  bin: "M5 7h14M9.5 7V4.5h5V7M7 7l1 13h8l1-13",
  book: "M12 6c-2-1.5-5-2-8-1.5v13c3-.5 6 0 8 1.5 2-1.5 5-2 8-1.5v-13c-3-.5-6 0-8 1.5v13",
  bulb: "M9.5 20.5h5M9 17h6v-2a6.3 6.3 0 1 0-6 0z",
  calendar: "M4 6h16v14H4zM4 10.5h16M8 3.5V7M16 3.5V7M8 14.5h3",
  chart: "M5 20v-7M12 20V4M19 20V9",
  chip: "M6 6h12v12H6zM10 10h4v4h-4zM9 3v3M15 3v3M9 18v3M15 18v3M3 9h3M3 15h3M18 9h3M18 15h3",
  down: "M6 9l6 6 6-6",
  end: "M6 5l7 7-7 7M18 5v14",
  erase: "M9 5h12v14H9l-6-7zM12 9.5l5 5M17 9.5l-5 5",
  forward: "M9 5l7 7-7 7",
  home: "M4 11l8-7 8 7v9h-5.5v-6h-5v6H4z",
  people:
    "M9 4.5a3.2 3.2 0 1 0 .01 0M3 20a6 6 0 0 1 12 0M16 5a3.2 3.2 0 0 1 0 6M18 14.5a6 6 0 0 1 3 5.5",
  play: "M8 5v14l11-7z",
  question: "M12 2.5a9.5 9.5 0 1 0 .01 0M9.3 9.5a2.7 2.7 0 1 1 4 2.4c-.9.5-1.3 1-1.3 1.9M12 17v.1",
  send: "M21 3 3 10.5l7 3.5 3.5 7zM10 14l5-5",
  sliders: "M4 7h8M17 7h3M4 17h3M12 17h8M14.5 4.5a2.5 2.5 0 1 0 .01 0M9.5 14.5a2.5 2.5 0 1 0 .01 0",
  speaker: "M4 9.5v5h3.5L12 19V5L7.5 9.5zM15.5 9a4 4 0 0 1 0 6M18 6a8 8 0 0 1 0 12",
  unequal: "M5 9h14M5 15h14M16 4 8 20",
  up: "M6 15l6-6 6 6",
};
