"""Writes statements about invented clinical-trial reports, for `chartcite train gate`.

    python datasets/make_trial_claims.py > trial-claims.jsonl

Each label follows from the numbers or lists that were drawn, so most statements need a comparison or a sum.
"""

import json
import random
import re
from collections.abc import Iterator

Statement = tuple[str, bool]
Report = tuple[list[str], list[Statement]]

EVENTS = re.split(
    ", ",
    "Anaemia, Neutropenia, Febrile neutropenia, Thrombocytopenia, Nausea, Vomiting, Diarrhoea, Constipation, Fatigue, "
    "Pyrexia, Pneumonia, Sepsis, Cellulitis, Dehydration, Syncope, Headache, Dyspnoea, Pleural effusion, Rash, "
    "Pulmonary embolism, Atrial fibrillation, Cardiac failure, Hypertension, Hypokalaemia, Back pain, Abdominal pain, "
    "Colitis, Renal failure, Seizure, Depression, Leukopenia, Pancreatitis, Stomatitis, Hip fracture, Vertigo",
)
DRUGS = re.split(
    " ",
    "Paclitaxel Docetaxel Letrozole Tamoxifen Capecitabine Trastuzumab Lapatinib Everolimus Carboplatin Gemcitabine "
    "Bevacizumab Metformin Fulvestrant Exemestane Sorafenib Pembrolizumab Celecoxib Gabapentin Denosumab Eribulin",
)
OUTCOMES = (  # Title, its name in a statement, unit, and the largest value
    ("Progression-free Survival (PFS)", "median PFS", "months", 24),
    ("Overall Survival", "overall survival", "months", 48),
    ("Time to Progression", "time to progression", "weeks", 60),
    ("Objective Response Rate", "response rate", "percentage of participants", 80),
    ("Clinical Benefit Rate", "clinical benefit rate", "percentage of participants", 90),
    ("Pathological Complete Response (pCR)", "pCR rate", "percentage of participants", 60),
    ("Duration of Response", "duration of response", "days", 400),
    ("Change in Pain Score", "change in pain score", "units on a scale", 9),
)
CONDITIONS = (  # As a criterion, and as a statement would put it
    ("Pregnant or breastfeeding", "women who are pregnant"),
    ("Known brain metastases", "patients whose cancer has spread to the brain"),
    ("Uncontrolled hypertension", "patients with uncontrolled high blood pressure"),
    ("Myocardial infarction within 6 months", "patients who had a heart attack last month"),
    ("Known HIV infection", "HIV-positive patients"),
    ("Active hepatitis B or C", "patients with active hepatitis C"),
    ("Prior chemotherapy", "patients previously treated with docetaxel"),
    ("Prior radiotherapy to the chest", "patients who have had thoracic radiation"),
    ("Diabetes mellitus requiring insulin", "insulin-dependent diabetics"),
    ("Severe psychiatric illness", "patients with severe schizophrenia"),
    ("Congestive heart failure", "patients with heart failure"),
    ("Peripheral neuropathy of grade 2 or higher", "patients with grade 3 neuropathy"),
    ("History of stroke or transient ischemic attack", "people who have had a stroke"),
    ("Current use of anticoagulants", "patients taking warfarin"),
    ("Metallic implants or claustrophobia", "claustrophobic patients"),
    ("Major surgery within 4 weeks", "patients who had a major operation last week"),
)
REQUIREMENTS = (  # A criterion, who meets it, and who does not
    ("HER2-positive disease", "patients with HER2+ tumors", "patients with HER2-negative tumors"),
    ("Estrogen receptor positive tumor", "patients with ER+ cancer", "patients with triple-negative cancer"),
    ("Postmenopausal women", "women past the menopause", "premenopausal women"),
    ("Female", "women", "men"),
    ("Stage IV or metastatic disease", "patients with metastatic cancer", "patients with stage I cancer"),
    ("Stage I-III disease", "patients with stage II cancer", "patients with stage 4 cancer"),
    ("ECOG performance status 0-1", "patients with an ECOG of 1", "bedridden patients with an ECOG of 4"),
    ("Measurable disease by RECIST", "patients with measurable lesions", "patients with no measurable lesion"),
    ("Able to swallow tablets", "patients who can take pills", "patients unable to swallow"),
    ("Histologically confirmed carcinoma", "patients with biopsy-proven carcinoma", "healthy volunteers"),
)
LIMITS = (  # A measure, its unit, the usual limits, and whether the limit is a minimum
    ("Hemoglobin", "g/dL", (8, 9, 10), True),
    ("Life expectancy", "months", (3, 6, 12), True),
    ("LVEF", "%", (45, 50, 55), True),
    ("Karnofsky score", "%", (60, 70), True),
    ("Creatinine", "mg/dL", (1.5, 2), False),
    ("BMI", "kg/m2", (30, 35, 40), False),
    ("Tumor size", "cm", (2, 3, 5), False),
)
ROUTES = {"orally": "PO", "IV": "intravenously"}
OTHER_CARE = ("surgery", "radiotherapy", "counselling", "an MRI")
SCHEDULES = ("once daily", "twice daily", "weekly", "every 2 weeks", "every 3 weeks")
rng = random.Random(0)
pick = rng.choice


def arms(separate_trials: bool) -> tuple[str, str]:
    if separate_trials:
        return "the primary trial", "the secondary trial"
    word, tail = pick(("cohort", "cohort", "arm", "group")), pick(("", " of the primary trial"))
    return f"{word} 1{tail}", f"{word} 2{tail}"


def headed(title: str, blocks: list[list[str]], separate_trials: bool) -> list[str]:
    if separate_trials:
        return ["Primary trial:", f"{title} 1:", *blocks[0], "Secondary trial:", f"{title} 1:", *blocks[1]]
    return [line for number, block in enumerate(blocks, 1) for line in (f"{title} {number}:", *block)]


def limit(value: float, unit: str = "") -> Statement:
    """A limit well above or below the value, and whether the value keeps to it."""
    step = 5 if value > 12 else 1
    bound = max(step, round(value * pick((0.4, 0.6, 1.5, 2.2)) / step) * step)
    bound += step * (bound == value)
    is_above = rng.random() < 0.5
    words = pick(("more than", "over", "at least") if is_above else ("less than", "under", "no more than"))
    return f"{words} {bound}{unit}", (value > bound) == is_above


def near(value: int) -> tuple[int, bool]:
    """The value, or as often a wrong one."""
    return (value, True) if rng.random() < 0.5 else (value + pick((1, 2, 3, 5, 10, value + 1)), False)


def adverse_events() -> Report:
    separate, events = rng.random() < 0.35, rng.sample(EVENTS, pick((2, 3, 3, 4)))
    names, sizes = arms(separate), [rng.randint(12, pick((60, 400))) for _ in range(2)]
    counts = [{event: pick((0, 0, 1, 1, 2, 3, rng.randint(2, size // 4))) for event in events} for size in sizes]
    totals = [min(size, sum(row.values()) + pick((0, 2, 7))) for row, size in zip(counts, sizes, strict=True)]
    blocks = [
        [f"{name} {count}/{size} ({100 * count / size:.2f}%)" for name, count in {"Total:": total, **row}.items()]
        for row, size, total in zip(counts, sizes, totals, strict=True)
    ]
    lines = headed("Adverse Events", blocks, separate)
    return lines, list(_about_events(names, sizes, counts, totals))


def _about_events(
    names: tuple[str, str], sizes: list[int], counts: list[dict[str, int]], totals: list[int]
) -> Iterator[Statement]:
    one, other = rng.sample((0, 1), 2)
    key = pick(list(counts[0]))
    event, here, there, name, rival = key.lower(), counts[one][key], counts[other][key], names[one], names[other]
    share, rival_share = 100 * totals[one] / sizes[one], 100 * totals[other] / sizes[other]
    yield pick((f"There were no cases of {event} in {name}.", f"Nobody in {name} suffered {event}.")), here == 0
    yield pick((f"At least one patient in {name} had {event}.", f"{key} was observed in {name}.")), here > 0
    yield f"Both {name} and {rival} recorded cases of {event}.", here > 0 < there
    yield f"{key} occurred in {name}, but not in {rival}.", here > 0 == there
    yield f"There were more cases of {event} in {name} than in {rival}.", here > there
    yield f"{name} had fewer patients with {event} than {rival}.", here < there
    yield f"{name} and {rival} had the same number of cases of {event}.", here == there
    count, is_right = near(here)
    yield f"{count} patients in {name} experienced {event}.", is_right
    count, is_right = near(here + there)
    yield f"Across {names[0]} and {names[1]} there were {count} cases of {event} in total.", is_right
    if here > there:
        count, is_right = near(here - there)
        yield f"{name} recorded {count} more cases of {event} than {rival}.", is_right
    words, holds = limit(share, "%")
    yield f"{words} of patients in {name} had an adverse event.", holds
    words, holds = limit(100 * here / sizes[one], "%")
    yield f"{key} affected {words} of {name}.", holds
    yield f"A higher percentage of patients had adverse events in {name} than in {rival}.", share > rival_share
    yield f"{name} had a lower overall rate of adverse events than {rival}.", share < rival_share
    yield pick(
        (
            (f"Most patients in {name} had adverse events.", share > 50),
            (f"Less than half of {name} had an adverse event.", share < 50),
        )
    )
    if list(counts[one].values()).count(most := max(counts[one].values())) == 1:
        yield f"The most common adverse event in {name} was {event}.", here == most
    absent = pick([item for item in EVENTS if item not in counts[0]]).lower()
    yield pick(((f"{name} did not record any {absent}.", True), (f"Several patients in {name} had {absent}.", False)))
    yield pick(
        (
            (f"Every patient in {name} had an adverse event.", share == 100),
            (f"{name} reported adverse events.", share > 0),
        )
    )


def results() -> Report:
    (title, outcome, unit, most), drugs = pick(OUTCOMES), [pick(DRUGS), pick(("Placebo", pick(DRUGS) + " Alone"))]
    values = [value / 10 for value in rng.sample(range(most, most * 10), 2)]
    sizes = [rng.randint(10, 320) for _ in range(2)]
    blocks = [
        [
            f"Arm/Group Title: {drug}",
            f"Overall Number of Participants Analyzed: {size}",
            f"Unit of Measure: {unit}  {value}",
        ]
        for drug, size, value in zip(drugs, sizes, values, strict=True)
    ]
    names = pick((arms(False), tuple(f"the {drug.lower()} group" for drug in drugs)))
    one, other = rng.sample((0, 1), 2)
    name, rival, leads = names[one], names[other], values[one] > values[other]
    suffix = "%" if unit.startswith("percent") else f" {unit}"
    (words, holds), (size_words, size_holds) = limit(values[one], suffix), limit(sizes[one])
    (total, is_total), shown = near(sum(sizes)), pick(values)
    gap, is_gap = pick(((abs(values[0] - values[1]), True), (abs(values[0] - values[1]) * 2 + 3, False)))
    statements = [
        (f"{name} had a {pick(('higher', 'greater'))} {outcome} than {rival}.", leads),
        (f"The {outcome} was lower in {name} than in {rival}.", not leads),
        (f"The {outcome} in {name} was {words}.", holds),
        (f"The {outcome} of {name} was {shown}{suffix}.", shown == values[one]),
        (f"The {outcome} differed by {gap:.1f}{suffix} between the two groups.", is_gap),
        (f"The {outcome} in {name} was more than twice that in {rival}.", values[one] > 2 * values[other]),
        (f"{name} had more participants than {rival}.", sizes[one] > sizes[other]),
        (f"{size_words} patients were analyzed in {name}.", size_holds),
        (f"The primary trial analyzed {total} participants in all.", is_total),
        pick(
            (
                (f"The two cohorts had exactly the same {outcome}.", False),
                (f"The {outcome} varied between the cohorts.", True),
            )
        ),
        (
            f"The primary trial reports the {(asked := pick((outcome, pick(OUTCOMES)[1])))} of its patients.",
            asked == outcome,
        ),
        pick(
            (
                (f"Every patient in {name} had a better outcome than every patient in {rival}.", False),
                ("The primary trial reports results for two cohorts.", True),
            )
        ),
    ]
    if "pain" not in outcome:
        statements.append((f"On average {name} did {pick(('better than', 'better overall than'))} {rival}.", leads))
    return ["Outcome Measurement:", title, *headed("Results", blocks, False)], statements


def eligibility() -> Report:
    required, barred, age = (
        rng.sample(REQUIREMENTS[:3] + REQUIREMENTS[6:], 1),
        rng.sample(CONDITIONS, 3),
        pick((18, 21, 40, 50, 65)),
    )
    required.append(pick(REQUIREMENTS[3:6]))
    measure, unit, bounds, is_minimum = pick(LIMITS)
    bound = pick(bounds)
    sign = pick((">=", "at least", "greater than") if is_minimum else ("<=", "no more than", "less than"))
    inclusion = [
        *(item[0] for item in required),
        pick((f"Age >= {age} years", f"{age} years of age or older")),
        f"{measure} {sign} {bound} {unit}",
    ]
    rng.shuffle(inclusion)
    exclusion = ["Exclusion Criteria:", *(item[0] for item in barred)]
    if rng.random() < 0.25:
        exclusion = [f"No {item[0][0].lower()}{item[0][1:]}" for item in barred if not item[0].startswith("Preg")]
        barred = [item for item in barred if not item[0].startswith("Preg")]
    years, value = age + pick((-12, -6, -3, 4, 9, 15)), round(bound * pick((0.5, 0.7, 1.2, 1.4)), 1)
    people = [
        *((pick(barred)[1], False) for _ in range(2)),
        (pick(required)[1], True),
        (pick(required)[2], False),
        (f"patients aged {years}", years > age),
        (f"patients with a {measure} of {value:g} {unit}", (value > bound) == is_minimum),
    ]
    admitted = ("are eligible for", "can take part in", "may be included in", "can still enrol in")
    refused = ("are excluded from", "cannot take part in", "are not eligible for", "are ineligible for")
    statements = [
        (f"{who} {pick(admitted if says_yes else refused)} the primary trial.", may == says_yes)
        for who, may in people
        for says_yes in (True, False)
    ]
    statements += [
        pick(
            (("There is no age limit for the primary trial.", False), ("Children cannot join the primary trial.", True))
        ),
        pick(
            (
                (f"Only {pick(required)[1]} and {pick(barred)[1]} can enter the primary trial.", False),
                (f"{measure} matters for entry to the primary trial.", True),
            )
        ),
        pick(
            (
                ("Only people of one ethnicity may join the primary trial.", False),
                ("The primary trial has no restrictions on ethnicity.", True),
            )
        ),
    ]
    return ["Inclusion Criteria:", *inclusion, *exclusion], statements


def interventions() -> Report:
    separate, (drug, second, unused) = rng.random() < 0.5, rng.sample(DRUGS, 3)
    drugs, doses = (
        [drug, pick((drug, drug, second, "Placebo"))],
        [pick((5, 10, 20, 25, 50, 100, 200, 400)) for _ in range(2)],
    )
    routes, schedules = [pick(("orally", "IV")) for _ in range(2)], [pick(SCHEDULES) for _ in range(2)]
    weeks = pick((6, 12, 24))
    blocks = [
        [
            name,
            f"{name} {dose} mg {pick((route, ROUTES[route]))} {schedule} for {weeks} weeks",
        ]
        for name, dose, route, schedule in zip(drugs, doses, routes, schedules, strict=True)
    ]
    names, (one, other) = arms(separate), rng.sample((0, 1), 2)
    name, rival, asked, (words, holds) = names[one], names[other], pick((*drugs, unused)), limit(weeks, " weeks")
    schedule, dose = pick((schedules[one], pick(SCHEDULES))), pick((doses[one], doses[one] * pick((2, 10))))
    statements = [
        (f"Patients in {name} receive {asked.lower()}.", asked == drugs[one]),
        (f"{asked} is not used in {name}.", asked != drugs[one]),
        (f"Both {name} and {rival} are given {drug.lower()}.", drugs[1] == drug),
        (f"{name} and {rival} test different drugs.", drugs[1] != drug),
        (f"{name} takes its treatment by mouth.", routes[one] == "orally"),
        (f"{name} and {rival} use the same route of administration.", routes[0] == routes[1]),
        (
            f"{name} is dosed more often than {rival}.",
            SCHEDULES.index(schedules[one]) < SCHEDULES.index(schedules[other]),
        ),
        (
            f"{name} gets {dose} mg of {drugs[one].lower()} {schedule}.",
            (dose, schedule) == (doses[one], schedules[one]),
        ),
        (f"Treatment in {name} lasts {words}.", holds),
        pick(
            (
                (
                    f"Neither {name} nor {rival} involves {(extra := pick(OTHER_CARE))}.",
                    True,
                ),
                (f"Patients in {name} also undergo {extra}.", False),
            )
        ),
    ]
    if drugs[1] == drug:
        statements += [
            (f"{name} receives a higher dose of {drug.lower()} than {rival}.", doses[one] > doses[other]),
            (f"Each dose in {name} is smaller than in {rival}.", doses[one] < doses[other]),
        ]
    return headed("INTERVENTION", blocks, separate), statements


def main() -> None:
    """One true and one false statement a report, so that neither the report nor its style gives the label away."""
    for number in range(1000):
        lines, statements = pick((adverse_events, adverse_events, results, eligibility, interventions))()
        source = pick(("\n", "\n", " ")).join(lines)
        for holds, label in ((True, "supported"), (False, "contradicted")):
            if texts := [text for text, truth in statements if truth == holds]:
                text = pick(texts)
                print(
                    json.dumps(
                        {
                            "group": f"trial{number}",
                            "source": source,
                            "text": text[0].upper() + text[1:],
                            "label": label,
                        }
                    )
                )


if __name__ == "__main__":
    main()
