// Numbers and lists as the games put them.
export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
export const aFew = (names) => (names.length > 3 ? [...names.slice(0, 2), `${names.length - 2} others`] : names);

export function listed(words, and = "and") {
  return words.length > 1 ? `${words.slice(0, -1).join(", ")} ${and} ${words.at(-1)}` : words[0];
}

// Whole numbers in brief, as in "2 or 4 to 9".
export function runs(numbers) {
  const groups = [];
  for (const number of numbers) {
    if (groups.at(-1)?.at(-1) === number - 1) groups.at(-1).push(number);
    else groups.push([number]);
  }
  return listed(groups.flatMap((run) => (run.length > 2 ? `${run[0]} to ${run.at(-1)}` : run)), "or");
}

// An exact half goes to the even digit, as it does in Python, so 9/16 is 56.2% everywhere.
function rounded(number, places) {
  const scaled = number * 10 ** places;
  const isHalf = Number.isInteger(number * 2 ** (places + 1)) && !Number.isInteger(scaled);
  return (isHalf ? (2 * Math.round(scaled / 2)) / 10 ** places : number).toFixed(places);
}

// It never rounds a possibility to nothing, or to a certainty.
export function percent(share, places) {
  const least = 10 ** -places;
  if (share > 1e-12 && 100 * share < least / 2) return `under ${least}%`;
  if (share < 1 - 1e-12 && 100 * share > 100 - least / 2) return `over ${100 - least}%`;
  return `${rounded(100 * Math.max(share, 0), places)}%`;
}

export const payoff = (mean) => rounded(Math.abs(mean) < 5e-4 ? 0 : mean, 3).replace("-", "\u2212");

// What a move that was not the best did. The figures are words already.
export function lowered(what, before, after) {
  if (before === after) return `That lowered your ${what} very slightly, from ${before}.`;
  return `That lowered your ${what} from ${before} to ${after}.`;
}
