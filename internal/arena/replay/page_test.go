//go:build browser

package replay

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"devcontrolbot/internal/arena/engine"
	"devcontrolbot/internal/protocol"
)

const (
	turnShown  = `byId("turn").textContent`
	playButton = `byId("play").textContent`
	picture    = `field.toDataURL()`
)

func column(class string) string {
	return fmt.Sprintf(`[...document.querySelectorAll("#roster .%s")].map((cell) => cell.textContent).join("|")`, class)
}

func TestPagePlaysPausesAndScrubs(t *testing.T) {
	var lengths, totals []string // by round
	page := openTab(t, duel.save(t, "game.html", func(game *engine.Game) {
		if game.RoundOver() {
			standings := game.RoundEnded()
			slices.SortFunc(standings.Results, func(a, b protocol.Standing) int { return a.ID - b.ID })
			lengths = append(lengths, strconv.Itoa(standings.TurnNumber))
			totals = append(totals, fmt.Sprintf("%d|%d", standings.Results[0].TotalScore, standings.Results[1].TotalScore))
		}
	}))
	page.await(turnShown+" > 5", "true")

	page.click("#play")
	page.await(playButton, "Play")
	paused := page.eval(picture)
	if page.eval(`await new Promise((wake) => setTimeout(wake, 300)) ?? `+picture) != paused {
		t.Error("the arena moves while paused")
	}

	page.click("#scrubber")
	page.await(fmt.Sprintf("Math.abs(%s - %s / 2) <= 2", turnShown, lengths[0]), "true")
	if page.eval(picture) == paused {
		t.Error("scrubbing did not change the arena")
	}

	page.press("Home", "ArrowRight", "ArrowRight", "ArrowLeft")
	page.click("#forward")
	page.await(turnShown, "3")
	page.await(column("total"), "0|0")
	page.press("End")
	page.await(turnShown, lengths[0])
	page.await(column("total"), totals[0])

	page.press("f", "f", "f", " ")
	page.await(`byId("round").value + " " + `+turnShown+` + " " + `+playButton, "2 "+lengths[1]+" Play")
	page.await(column("total"), totals[1])
	page.press("p")
	page.await(`byId("turns").textContent + " " + `+turnShown, lengths[0]+" 1")
}

func TestPageShowsWhatTheEnginePlayed(t *testing.T) {
	const round, turn = 2, 40
	var tick protocol.ObserverTick
	scans := 0
	page := openTab(t, duel.save(t, "game.html", func(game *engine.Game) {
		view := game.View()
		if view.RoundNumber != round {
			return
		}
		if view.TurnNumber == turn {
			tick.Bots, tick.Bullets = slices.Clone(view.Bots), slices.Clone(view.Bullets)
		}
		for _, event := range view.Events {
			if event.ScannedByBotID == 1 {
				scans++
			}
		}
	}))
	page.press("Home", "n")
	page.await(`player.film && player.round + 1`, strconv.Itoa(round))
	page.press(slices.Repeat([]string{"ArrowRight"}, turn-1)...)

	ours := tick.Bots[0]
	page.await(column("energy"), fmt.Sprintf("%.1f|%.1f", ours.Energy, tick.Bots[1].Energy))
	page.await(`player.film.history(0, "scans").reduce((a, b) => a + b)`, strconv.Itoa(scans))
	page.await(`player.film.bullets(player.turn).at(-1).x.toFixed(1)`, fmt.Sprintf("%.1f", tick.Bullets[len(tick.Bullets)-1].X))
	page.await(fmt.Sprintf(`(({x, y}) => field.getContext("2d").getImageData(x, y, 1, 1).data)(camera.toScreen({x: %g, y: %g}))`,
		ours.X, ours.Y), "0,0,0,255") // the black radar
}

func TestPageKeepsNamesAsText(t *testing.T) {
	page := openTab(t, testGame{hostileNames, 1, 400}.save(t, "game.html"))
	page.await(column("name"), strings.Join(hostileNames, "|"))
	page.await(`document.querySelectorAll("img, .name *").length`, "0")
}

func TestPageTellsApartAndFollowsOneOfACrowd(t *testing.T) {
	page := openTab(t, crowd(100, 5000).save(t, "game.html"))
	page.await(`new Set(`+column("who")+`.split("|")).size`, "100")
	page.press("Home", "+", "+", "+", "+", "+", "+", "+")
	page.click("#roster .row:nth-child(9)")
	page.await(`document.querySelector("[aria-pressed=true] .tag").textContent`, "#9")
	page.await(`camera.zoom > 10 && camera.sees(player.film.tanks(0)[8])`, "true")
}
