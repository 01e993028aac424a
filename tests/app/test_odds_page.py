from playwright.sync_api import expect

import bingo_fast as bf
from browsing import choose, error_at, field, press, sees


def test_odds_follow_the_game_the_cards_and_the_pattern(app, visit):
    page = visit("/")
    page.get_by_role("link", name="See how long a game lasts").click()
    mean = page.locator(".tile", has_text="Mean calls")
    expect(mean).to_contain_text("16.15")
    expect(page.get_by_role("img", name="How long a game lasts")).to_be_visible()

    page.wait_for_function("window.did_handshake")
    field(page, "Cards in play").fill("20")
    choose(page, "Pattern", "corners")
    expect(mean).to_contain_text(f"{bf.odds(20, pattern='corners').mean_calls:.2f}")
    press(page, "Row 1, cell 2")
    field(page, "Within so many calls").fill("30")
    own = bf.odds(20, pattern="XX..X/...../...../...../X...X")
    expect(page.locator(".tile", has_text="within 30")).to_contain_text(f"{own.cdf[30]:.2%}")

    field(page, "Cards in play").fill("1.000")
    expect(error_at(page, "Cards in play")).to_contain_text("whole number")
    expect(mean).not_to_contain_text(".")
    field(page, "Cards in play").fill("600")
    choose(page, "Game", "90-ball, tambola")
    sees(page, "Estimated, with 95% margins, for 600 random 90-ball tickets")
    expect(mean).to_contain_text("\xb1")
