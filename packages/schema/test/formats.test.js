import { Check } from "typebox/schema";
import { expect, test } from "vitest";
import { compileInput } from "../dist/index.js";
import { object } from "./support.js";

const pairs = (count) => Array.from({ length: count }, (_, number) => String(number).padStart(2, "0"));
const DATES = ["2023", "2024"].flatMap((year) =>
  pairs(14).flatMap((month) => pairs(33).map((day) => `${year}-${month}-${day}`)),
);
const TIMES = ["00:00:00", "23:59:59.5", "24:00:00", "12:60:00", "12:00:60", "23:59:60", "12:00:00."].flatMap((time) =>
  ["Z", "z", "", "+01:00", "-23:59", "+24:00", "+01:60", "Z\n"].map((zone) => time + zone),
);

const UUID = "7c9e6679-7425-40de-944b-e07fc1f90ae7";
const UUIDS = [...UUID].flatMap((_, at) =>
  ["", "A", "g", "-", "00"].map((put) => UUID.slice(0, at) + put + UUID.slice(at + 1)),
);

test.each([
  ["uuid", [...UUIDS, `${UUID}\n`, `urn:uuid:${UUID}`]],
  ["date", DATES],
  ["time", TIMES],
  ["date-time", [...DATES.map((date) => `${date}T12:00:00Z`), ...TIMES.map((time) => `2024-01-31T${time}`)]],
])("the format %s takes what TypeBox takes", async (format, values) => {
  const { validate } = compileInput(object({ at: { format } }));
  await validate({});
  const all = [...values, 1, null];
  expect(all.filter((at) => !validate({ at }).issues)).toEqual(all.filter((at) => Check({ format }, at)));
  expect(validate({ at: "never" }).issues).toEqual([{ path: ["at"], message: `must match format "${format}"` }]);
});
