package spy

// Tally is what one bot did.
type Tally struct {
	Shots, Hits int
	Survivals   int // rounds in which it outlived every enemy
	// ByEnemies splits the radar's turns by the number of enemies alive.
	ByEnemies []Radar
}

// Radar is a radar's work over some turns in which its tank was enabled.
type Radar struct {
	Turns int
	Scans int
	Idle  int // turns in which the radar did not turn
	Slips int // times that a lone enemy, scanned on two turns running, was missed on the next

	// A gap is a run of turns in which one living enemy in range is not scanned.
	LongestGap int
	Chances    int // turns times enemies in range
	Age        int // the sum, over the chances, of the gap so far

	Contacts       int // rounds in which an enemy was scanned
	TurnsToContact int // summed over those rounds
}

// Add merges another game of the same bot.
func (t *Tally) Add(other *Tally) {
	t.Shots += other.Shots
	t.Hits += other.Hits
	t.Survivals += other.Survivals
	for enemies := range other.ByEnemies {
		t.against(enemies).add(&other.ByEnemies[enemies])
	}
}

// Radar is the radar's work against any number of enemies.
func (t *Tally) Radar() (total Radar) {
	for i := range t.ByEnemies {
		total.add(&t.ByEnemies[i])
	}
	return total
}

func (t *Tally) against(enemies int) *Radar {
	for len(t.ByEnemies) <= enemies {
		t.ByEnemies = append(t.ByEnemies, Radar{})
	}
	return &t.ByEnemies[enemies]
}

func (r *Radar) add(other *Radar) {
	r.Turns += other.Turns
	r.Scans += other.Scans
	r.Idle += other.Idle
	r.Slips += other.Slips
	r.LongestGap = max(r.LongestGap, other.LongestGap)
	r.Chances += other.Chances
	r.Age += other.Age
	r.Contacts += other.Contacts
	r.TurnsToContact += other.TurnsToContact
}
