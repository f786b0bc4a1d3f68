/** @file The heat map's colours, mixed from the theme's `--heat-0` (cold) to `--heat-4` (hot). */

/** @typedef {{ fill: string, ink: string }} Shade A colour, and the colour of text on it. */

const STOPS = 5;
/** Neighbouring shades look alike, so a large map can be drawn as this many shapes. */
const SHADES = 97;
/** At this luminance, black and white text both have a contrast of 4.58:1. On either side, one has more. */
const MIDDLE_LUMINANCE = 0.179;

/**
 * @param {Element} element
 * @returns {Shade[]} From cold to hot.
 */
export function paletteOf(element) {
  const style = getComputedStyle(element);
  const stops = Array.from({ length: STOPS }, (_, stop) => {
    const pairs = style.getPropertyValue(`--heat-${stop}`).match(/\w\w/g) ?? [];
    return pairs.map((pair) => parseInt(pair, 16));
  });
  return Array.from({ length: SHADES }, (_, shade) => {
    const place = (shade * (STOPS - 1)) / (SHADES - 1);
    const [colder, hotter] = [stops[Math.floor(place)], stops[Math.ceil(place)]];
    const rgb = colder.map((channel, i) => Math.round(channel + (hotter[i] - channel) * (place % 1)));
    return { fill: `rgb(${rgb.join(",")})`, ink: luminance(rgb) > MIDDLE_LUMINANCE ? "#000" : "#fff" };
  });
}

/**
 * Relative luminance, as WCAG defines it.
 * @param {number[]} rgb
 * @returns {number}
 */
function luminance(rgb) {
  const [red, green, blue] = rgb
    .map((channel) => channel / 255)
    .map((share) => (share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}
