import { useGames } from "../api/memory.ts";
import { CATEGORIES, CATEGORY_NAMES } from "./categories.ts";
import { keyOfPlace, nameOfPlace, PLAYER, type Place, placesIn } from "./places.ts";

export const CategoryOptions = () =>
  CATEGORIES.map((category) => (
    <option key={category} value={category}>
      {CATEGORY_NAMES[category]}
    </option>
  ));

export function PlaceOptions({ present }: { present?: Place }) {
  const games = useGames();
  return (
    <>
      <option value={keyOfPlace(PLAYER)}>You, in every game</option>
      {games.map((game) => (
        <optgroup key={game.process} label={game.title}>
          {placesIn(game, present).map((place) => (
            <option key={keyOfPlace(place)} value={keyOfPlace(place)}>
              {nameOfPlace(place, games)}
            </option>
          ))}
        </optgroup>
      ))}
    </>
  );
}
