// The choices of how a game is played, before it and during it.

import { capital, h, kept, labelled, select } from "./dom.js";

export const usualSettings = () => ({
  dice: "auto", difficulty: "hard", temperament: null, automatic: false, ...kept.get("settings"), players: 0,
});

const CHOICES = {
  difficulty: ["Difficulty", [["easy", "Easy"], ["normal", "Normal"], ["hard", "Hard"]]],
  temperament: ["Temperament", [["", "Level-headed"], ["reckless", "Reckless"], ["cautious", "Cautious"], ["cunning", "Cunning"]]],
  dice: ["Dice", [["auto", "Auto dice"], ["manual", "Real dice"]]],
  automatic: ["The commander plays", [["", "When I ask"], ["on", "Every enemy move"]]],
};

/** Controls for these keys. The choices are remembered for the next game. */
export function settingsFields(keys, settings, sides, onchange) {
  return keys.map((key) => {
    const [title, options] = CHOICES[key] ?? ["The players' side", sides.map((each, n) => [n, capital(each)])];
    const choose = (value) => {
      const chosen = { [key]: key === "players" ? Number(value) : key === "automatic" ? Boolean(value) : value || null };
      kept.set("settings", { ...kept.get("settings"), ...chosen });
      onchange(chosen);
    };
    const value = key === "automatic" ? (settings[key] ? "on" : "") : (settings[key] ?? "");
    return labelled(title, select(options, value, choose, { "data-id": key, "aria-label": title }));
  });
}

export const allSettings = (...rest) =>
  h("div.grid", settingsFields(["players", "dice", "difficulty", "temperament", "automatic"], ...rest));
