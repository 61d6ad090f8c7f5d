package replay

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"math"

	"devcontrolbot/internal/protocol"
)

// The columns of a tank: what happened to it in this turn, and then how it looks.
const (
	tankPresent = iota
	tankScans
	tankHits
	tankLooks
	tankColumns = tankLooks + len(looks{})
)

type looks [13]int32

// film packs the turns of a round for page/film.js. A turn is a table of tanks, by seat, and a
// table of bullets. A table is the number of its cells and then how much each has changed since the
// last turn, all as varints, so that most of it is zeros for gzip to remove.
type film struct {
	seats          map[int]int // by the id of a bot
	tanks, bullets table
	turn           []byte
	turns          int
	packer         *gzip.Writer
	packed         bytes.Buffer
}

type table struct{ cells, before []int32 }

func newFilm(participants []protocol.Participant) *film {
	f := &film{seats: make(map[int]int), tanks: table{cells: make([]int32, len(participants)*tankColumns)}}
	for seat, bot := range participants {
		f.seats[bot.ID] = seat
	}
	f.packer = newPacker(&f.packed)
	return f
}

func (f *film) add(tick *protocol.ObserverTick) error {
	f.updateTanks(tick)
	f.bullets.cells = f.bullets.cells[:0]
	for _, b := range tick.Bullets {
		f.bullets.cells = append(f.bullets.cells, tenths(b.X), tenths(b.Y), tenths(b.Direction), tenths(b.Power), rgb(b.Color))
	}
	f.turns++
	f.turn = f.bullets.appendChanges(f.tanks.appendChanges(f.turn[:0]))
	_, err := f.packer.Write(f.turn)
	return err
}

// updateTanks leaves a dead tank with its last looks, which is where the page draws its wreck.
func (f *film) updateTanks(tick *protocol.ObserverTick) {
	for row := 0; row < len(f.tanks.cells); row += tankColumns {
		clear(f.tanks.cells[row : row+tankLooks])
	}
	for i := range tick.Bots {
		t := &tick.Bots[i]
		if seat, ok := f.seats[t.ID]; ok {
			row := f.tanks.cells[seat*tankColumns:]
			row[tankPresent] = 1
			*(*looks)(row[tankLooks:]) = looks{
				tenths(t.X), tenths(t.Y), tenths(t.Direction), tenths(t.GunDirection), tenths(t.RadarDirection),
				tenths(t.RadarSweep), tenths(max(t.Energy, 0)),
				rgb(t.Body), rgb(t.Turret), rgb(t.Gun), rgb(t.Radar), rgb(t.Scan), rgb(t.Tracks),
			}
		}
	}
	for i := range tick.Events {
		switch event := &tick.Events[i]; event.Type {
		case protocol.KindScannedBot:
			f.count(event.ScannedByBotID, tankScans)
		case protocol.KindBulletHitBot:
			f.count(event.VictimID, tankHits)
		}
	}
}

func (f *film) count(id, column int) {
	if seat, ok := f.seats[id]; ok {
		f.tanks.cells[seat*tankColumns+column]++
	}
}

// cut returns the turns so far, and begins a new round.
func (f *film) cut() ([]byte, error) {
	err := f.packer.Close()
	packed := bytes.Clone(f.packed.Bytes())
	f.packed.Reset()
	f.packer.Reset(&f.packed)
	f.turns, f.tanks.before, f.bullets.before = 0, nil, nil
	return packed, err
}

func (t *table) appendChanges(out []byte) []byte {
	out = binary.AppendVarint(out, int64(len(t.cells)))
	for i, cell := range t.cells {
		if i < len(t.before) {
			cell -= t.before[i]
		}
		out = binary.AppendVarint(out, int64(cell))
	}
	t.before = append(t.before[:0], t.cells...)
	return out
}

func tenths(value float64) int32 { return int32(math.Round(10 * value)) }

// rgb is 0xRRGGBB, or -1 for no colour.
func rgb(color protocol.Color) int32 {
	if color < protocol.Black || color > protocol.White {
		return -1
	}
	return int32(color - protocol.Black)
}
