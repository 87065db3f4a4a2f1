package check

import "iter"

// Summary counts the jobs by their outcome, and the findings that are not silenced by their level.
type Summary struct {
	Jobs          int `json:"jobs"`
	Accepted      int `json:"accepted"`
	Rejected      int `json:"rejected"`
	UncheckedJobs int `json:"uncheckedJobs"`
	Errors        int `json:"errors"`
	Unchecked     int `json:"unchecked"`
	Warnings      int `json:"warnings"`
	Notes         int `json:"notes"`
	Silenced      int `json:"silenced"`
	Assumed       int `json:"assumed"`
}

// Summarise counts what was found.
func Summarise(jobs []Job) Summary {
	s := Summary{Jobs: len(jobs)}
	outcomes := map[string]*int{"accepted": &s.Accepted, "rejected": &s.Rejected, "unchecked": &s.UncheckedJobs}
	for _, job := range jobs {
		*outcomes[job.Outcome]++
	}
	s.Assumed = len(Assumptions(jobs))
	levels := map[Level]*int{Error: &s.Errors, Unchecked: &s.Unchecked, Warning: &s.Warnings, Note: &s.Notes}
	for _, f := range Findings(jobs) {
		if f.Silenced {
			s.Silenced++
		} else {
			*levels[f.Level]++
		}
	}
	return s
}

// Assumptions returns what was assumed. What several jobs assume of a file that they share comes once.
func Assumptions(jobs []Job) (all []Related) {
	seen := map[Related]bool{}
	for _, job := range jobs {
		for _, assumed := range job.Assumed {
			if !seen[assumed] {
				seen[assumed], all = true, append(all, assumed)
			}
		}
	}
	return all
}

// Findings yields each finding with its job. One in a file that several jobs share comes once.
func Findings(jobs []Job) iter.Seq2[*Job, Finding] {
	return func(yield func(*Job, Finding) bool) {
		type identity struct {
			Place
			level   Level
			message string
		}
		seen := map[identity]bool{}
		for i := range jobs {
			for _, f := range jobs[i].Findings {
				key := identity{f.Place, f.Level, f.Message}
				if !seen[key] && !yield(&jobs[i], f) {
					return
				}
				seen[key] = true
			}
		}
	}
}
