// Package knn remembers what followed past situations, and recalls the most similar.
//
// It searches by brute force. A k-d tree prunes next to nothing in this many dimensions, and would
// fix the weights, which here differ from one search to the next.
package knn

import (
	"cmp"
	"math"
	"slices"
)

// Features describe a situation. Each is scaled to about 0 to 1.
type Features [24]float32

// Query says what counts as similar.
type Query struct {
	Weights Features
	// Forgetting is the distance added each time that a memory's age, counted in later entries, grows
	// by a factor of e.
	Forgetting float32
	Neighbours int
}

// Neighbour is a recalled outcome.
type Neighbour[Outcome any] struct {
	Outcome *Outcome
	Match
}

// Match is how like the situation in question a recalled one is.
type Match struct {
	Weight    float64 // 1 for the nearest
	Distance  float32 // between the features, forgetting included
	Situation *Features
	Staleness float32 // the logarithm of its age, roughly
}

// candidate is an entry that is among the nearest so far.
type candidate struct {
	distance, staleness float32
	index               int32
}

// Memory keeps the latest entries, up to its capacity.
type Memory[Outcome any] struct {
	capacity   int
	added      int
	situations []Features
	outcomes   []Outcome
	nearest    []candidate
	neighbours []Neighbour[Outcome]
}

// New returns an empty memory, which grows as it fills.
func New[Outcome any](capacity int) *Memory[Outcome] { return &Memory[Outcome]{capacity: capacity} }

// Add remembers a situation and its outcome, in place of the oldest if the memory is full.
func (m *Memory[Outcome]) Add(situation *Features, outcome Outcome) {
	if m.added < m.capacity {
		m.situations, m.outcomes = append(m.situations, *situation), append(m.outcomes, outcome)
	} else {
		m.situations[m.added%m.capacity], m.outcomes[m.added%m.capacity] = *situation, outcome
	}
	m.added++
}

// Recall returns the nearest entries, nearest first. They are valid until the next call.
func (m *Memory[Outcome]) Recall(situation *Features, query *Query) []Neighbour[Outcome] {
	m.nearest = search(m.nearest[:0], m.situations, (m.added-1)%m.capacity, situation, query)
	m.neighbours = m.neighbours[:0]
	for _, c := range m.nearest {
		weight := math.Exp(float64(m.nearest[0].distance - c.distance))
		m.neighbours = append(m.neighbours, Neighbour[Outcome]{&m.outcomes[c.index], Match{weight, c.distance, &m.situations[c.index], c.staleness}})
	}
	return m.neighbours
}

// term is one feature's part in a distance.
type term struct {
	feature       int
	value, weight float32
}

func (t *term) of(entry *Features) float32 { return t.weight * abs(t.value-entry[t.feature]) }

// heaviestFirst orders the terms so that the first few rule most entries out.
func heaviestFirst(situation *Features, query *Query) (terms [len(Features{})]term) {
	for i := range terms {
		terms[i] = term{i, situation[i], query.Weights[i]}
	}
	slices.SortStableFunc(terms[:], func(a, b term) int { return cmp.Compare(b.weight, a.weight) })
	return terms
}

// search goes through a ring of entries from the newest to the oldest. It stops where age alone
// puts an entry too far away.
func search(nearest []candidate, entries []Features, newest int, situation *Features, query *Query) []candidate {
	const group = 6
	limit, staleness, terms := float32(math.Inf(1)), float32(0), heaviestFirst(situation, query)
	for age, i := 1, newest; age <= len(entries) && staleness*query.Forgetting < limit; age, i = age+1, i-1 {
		if i < 0 {
			i = len(entries) - 1
		}
		staleness += 1 / float32(age)
		distance, entry := staleness*query.Forgetting, &entries[i]
		for first := 0; first < len(terms) && distance < limit; first += group {
			t := (*[group]term)(terms[first:])
			distance += (t[0].of(entry) + t[1].of(entry) + t[2].of(entry)) + (t[3].of(entry) + t[4].of(entry) + t[5].of(entry))
		}
		if distance < limit {
			nearest = insert(nearest, candidate{distance, staleness, int32(i)}, query.Neighbours)
			if len(nearest) == query.Neighbours {
				limit = nearest[len(nearest)-1].distance
			}
		}
	}
	return nearest
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// insert puts a candidate in its place, and drops the farthest if there are too many.
func insert(nearest []candidate, c candidate, most int) []candidate {
	if len(nearest) < most {
		nearest = append(nearest, c)
	}
	at := len(nearest) - 1
	for ; at > 0 && nearest[at-1].distance > c.distance; at-- {
		nearest[at] = nearest[at-1]
	}
	nearest[at] = c
	return nearest
}
