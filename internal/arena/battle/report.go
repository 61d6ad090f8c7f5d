package battle

// Report is the outcome of a series. Shares and rates are from 0 to 1, and nil where undefined.
type Report struct {
	Venue          string      `json:"venue"`
	Width          int         `json:"width"`
	Height         int         `json:"height"`
	Battles        int         `json:"battles"`
	Rounds         int         `json:"rounds"` // of each battle
	Seed           uint64      `json:"seed"`
	Turns          int         `json:"turns"`
	TurnsPerSecond float64     `json:"turnsPerSecond"` // of one battle
	Bots           []BotReport `json:"bots"`           // in the order given
}

// BotReport is one bot's figures over the whole series.
type BotReport struct {
	Name           string        `json:"name"`
	Score          int           `json:"score"`
	Share          *float64      `json:"share"`
	ShareInterval  *Interval     `json:"shareInterval"`
	Survival       float64       `json:"survival"`
	Shots          int           `json:"shots"`
	HitRate        *float64      `json:"hitRate"`
	Radar          RadarReport   `json:"radar"`
	RadarByEnemies []RadarReport `json:"radarByEnemies,omitempty"`
	SkippedTurns   int           `json:"skippedTurns"`
	Faults         []string      `json:"faults,omitempty"`
}

// Interval is a 95% confidence interval.
type Interval struct {
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// RadarReport is a radar's figures, as package spy defines them.
type RadarReport struct {
	Enemies        int      `json:"enemies,omitempty"` // alive in these turns; 0 is any number
	Turns          int      `json:"turns"`
	ScansPerTurn   *float64 `json:"scansPerTurn"`
	IdleTurns      int      `json:"idleTurns"`
	Slips          int      `json:"slips"`
	LongestGap     int      `json:"longestGap"`
	MeanAge        *float64 `json:"meanAge"`
	TurnsToContact *float64 `json:"turnsToContact"`
}

// RadarAgainst is the radar's figures in the turns with a number of enemies alive.
func (b *BotReport) RadarAgainst(enemies int) RadarReport {
	for _, radar := range b.RadarByEnemies {
		if radar.Enemies == enemies {
			return radar
		}
	}
	return RadarReport{Enemies: enemies}
}
