// Households and calendars for the benchmarks, from a seed.

export function dice(seed) {
  let state = seed;
  return (low, high) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return low + Math.floor((state / 2 ** 32) * (high - low + 1));
  };
}

/** Two adults and some children, one bathroom for every five, and two departures that cannot both be met. */
export function lateFamily(seed, children = 3) {
  const roll = dice(seed);
  const kids = Array.from({ length: children }, (_, at) => `kid${at}`);
  const adults = Array.from({ length: Math.round((children * 2) / 3) }, (_, at) => `adult${at}`);
  const shares = Math.ceil((children + adults.length) / 5);
  const tasks = [];
  const add = (id, low, high, settings) => tasks.push({ id, title: id, minutes: roll(low, high), ...settings });
  const anAdult = () => (roll(0, 1) ? { any_of: adults.slice(0, 6) } : { who: adults[roll(0, adults.length - 1)] });
  add("breakfast", 5, 12, { ...anAdult(), room: "kitchen" });
  for (const who of [...adults, ...kids]) {
    const helped = kids.includes(who) && roll(0, 2) === 0 ? { any_of: adults.slice(0, 6) } : { personal: true };
    add(`wash-${who}`, 4, 10, { who, ...helped, room: "bathroom" });
    add(`dress-${who}`, 3, 8, { who, ...helped, after: [`wash-${who}`] });
    add(`eat-${who}`, 6, 12, { who, personal: true, after: ["breakfast"] });
  }
  for (const kid of kids) add(`lunch-${kid}`, 3, 7, { ...anAdult(), room: "kitchen" });
  for (let chore = 0; chore < children + 2; chore += 1)
    add(`chore${chore}`, 2, 9, { ...anAdult(), optional: roll(0, 1) === 1 });
  add("bus", 1, 2, { who: kids, leaves: kids, by: "07:40", firm: true, after: kids.map((kid) => `lunch-${kid}`) });
  add("work", 1, 3, { who: adults, leaves: adults, by: "07:42" });
  const inline = (settings) =>
    `{ ${Object.entries(settings)
      .map(([key, value]) => `${key} = ${JSON.stringify(value)}`)
      .join(", ")} }`;
  return `name = "Bench"
zone = "UTC"
rooms = { bathroom = { label = "Bathroom", capacity = ${shares} }, kitchen = { label = "Kitchen", capacity = ${2 * shares} } }
[people]
${[...adults, ...kids].map((id) => `${id} = { name = "${id}", role = "${kids.includes(id) ? "child" : "adult"}" }`).join("\n")}
[routines.morning]
label = "Morning"
starts = "07:00"
tasks = [${tasks.map(inline).join(",\n")}]
`;
}

/** Events spread over ten years around 2027, some at the given places. */
export function busyCalendar(count, places) {
  const roll = dice(count);
  const stamp = (time) => new Date(time).toISOString().replace(/[-:]|\.000/g, "");
  const events = Array.from({ length: count }, (_, at) => {
    const start = Date.UTC(2022, 0, 1 + roll(0, 3650), roll(13, 23), 15 * roll(0, 3));
    const place = roll(0, 2) ? "" : `LOCATION:${places[roll(0, places.length - 1)]}\r\n`;
    return `BEGIN:VEVENT\r\nUID:${at}\r\nDTSTART:${stamp(start)}\r\nDTEND:${stamp(start + roll(2, 6) * 900000)}\r\nSUMMARY:Event ${at}\r\n${place}END:VEVENT\r\n`;
  });
  return `BEGIN:VCALENDAR\r\nVERSION:2.0\r\n${events.join("")}END:VCALENDAR\r\n`;
}
