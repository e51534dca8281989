"""Draws a contact sheet of the pictures, and measures the contrast of their words from its pixels.

    python -m benchmarks.pictures sheet.png                  every condition, hour and terrain
    python -m benchmarks.pictures sheet.png Wildfire Haar    these bundled weathers at four hours

It needs the dev extra and `chromium`. It fails if any words have less than WCAG's 4.5 to 1.
"""

import argparse
import shutil
import sys
from base64 import b64encode
from pathlib import Path

from jinja2 import Template
from msgspec.structs import replace
from playwright.sync_api import Page, sync_playwright

from companion.campaign.reports.scene import PlayerScene
from companion.markup.rendering import _TEMPLATES
from companion.tables.ground import Underfoot
from companion.tables.light import Light
from companion.tables.terrain import Terrain
from companion.units import Units
from tests.web.scenes import HOURS, TODAY, at, named, show

LEAST_CONTRAST = 4.5
# One or more for each condition
WEATHERS = (
    "Mild Sunshine", "Woolpack Clouds", "Leaden Sky", "Low Mist", "Sun and Showers",
    "Soaking Rain", "Spring Flood", "Frost and Flurries", "Steady Snow", "Whiteout",
    "Grey Sleet", "Hail Squalls", "Dry Lightning", "Thunderstorms", "Bright and Breezy",
    "Blustery Skies", "Dust Haze", "Sand Gale", "Smoke Pall", "Wildfire", "Miser's Fall",
    "Great Aurora",
)  # fmt: skip
SHEET = Template(
    '<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="/static/base.css">'
    '<link rel="stylesheet" href="/static/weather.css">'
    '{% for picture in pictures %}<div class="panel now">{{ picture }}</div>{% endfor %}'
)
# Takes a screenshot without the words, and compares their colour with each pixel under them.
CONTRASTS = """async ([png, colours]) => {
  const bytes = Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0));
  const image = await createImageBitmap(new Blob([bytes]));
  const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
  canvas.drawImage(image, 0, 0);
  const linear = Array.from({ length: 256 }, (_, n) =>
    n <= 10 ? n / 255 / 12.92 : ((n / 255 + 0.055) / 1.055) ** 2.4);
  const light = (r, g, b) => 0.2126 * linear[r] + 0.7152 * linear[g] + 0.0722 * linear[b] + 0.05;
  return [...document.querySelectorAll(".vista")].map((vista, number) => {
    const ink = light(...colours[number].match(/\\d+/g));
    let least = Infinity;
    for (const words of vista.querySelectorAll("p, h2")) {
      const range = new Range();
      range.selectNodeContents(words);
      for (const { x, y, width, height } of range.getClientRects()) {
        if (width < 1) continue;
        const { data } = canvas.getImageData(x, y + height / 5, width, height * 0.7);
        for (let n = 0; n < data.length; n += 4) {
          const behind = light(data[n], data[n + 1], data[n + 2]);
          least = Math.min(least, Math.max(ink / behind, behind / ink));
        }
      }
    }
    return least;
  });
}"""


def every_picture() -> list[PlayerScene]:
    weathers = [at_hour for name in WEATHERS for at_hour in at_four_hours(named(name))]
    fair = named("Woolpack Clouds")
    for terrain in Terrain:
        bare = replace(fair, weather=terrain.title(), terrain=terrain)
        snowy = replace(bare, ground=Underfoot(snow_cm=20), plain_voice=True)
        weathers += at_four_hours(bare)
        weathers += at_four_hours(named("Cross Seas") if terrain is Terrain.SEA else snowy)
    return weathers


def at_four_hours(scene: PlayerScene) -> list[PlayerScene]:
    *by_day, night = (at(hour, scene) for hour in HOURS)
    is_dry = scene.precipitation == "none"
    return [*by_day, night if is_dry else replace(night, light=Light.PITCH_DARK)]


def draw(page: Page, scenes: list[PlayerScene], columns: int) -> None:
    landscape = _TEMPLATES.get_template("vista.html").module.landscape
    show(page, SHEET.render(pictures=[landscape(scene, TODAY, Units.METRIC) for scene in scenes]))
    grid = f"display: grid; grid-template-columns: repeat({columns}, 1fr); gap: 6px"
    page.evaluate("style => document.body.style = style", f"{grid}; max-width: none; padding: 6px")


def contrasts(page: Page) -> list[float]:
    """Gives the least contrast of any words in each picture."""
    vistas = page.locator(".vista")
    colours = vistas.evaluate_all("all => all.map(each => getComputedStyle(each).color)")
    vistas.evaluate_all("all => all.forEach(each => each.style.color = 'transparent')")
    png = b64encode(page.screenshot(full_page=True, timeout=0)).decode()
    vistas.evaluate_all("all => all.forEach(each => each.style.color = '')")
    return list(page.evaluate(CONTRASTS, [png, colours]))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sheet", type=Path)
    parser.add_argument("weathers", nargs="*")
    asked = parser.parse_args()
    scenes = [each for name in asked.weathers for each in at_four_hours(named(name))]
    columns, scenes = (4, scenes) if scenes else (8, every_picture())
    worst = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 400 * columns, "height": 300})
        draw(page, scenes, columns)
        page.screenshot(path=asked.sheet, full_page=True, timeout=0)
        for theme in ("light", "dark"):
            page.emulate_media(color_scheme=theme)
            least, scene = min(zip(contrasts(page), scenes, strict=True), key=lambda pair: pair[0])
            print(f"{theme}: {least:.1f} to 1 at least, in {scene.weather} at {scene.time}")
            worst.append(least)
    return min(worst) < LEAST_CONTRAST


if __name__ == "__main__":
    sys.exit(main())
