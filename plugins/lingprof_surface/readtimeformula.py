from lingprof import WRITTEN_WORDS, Family, Floats

readtimeformula = Family(
    "readtimeformula",
    "Reading times, at rates measured on readers of English.",
    branch="surface",
    source="Lee and Lee 2023",
    languages=["en"],
    pin=WRITTEN_WORDS,
)

for reader, rate in {"fast": 300, "average": 240, "slow": 175}.items():

    @readtimeformula.derive(
        key=f"rt_{reader}",
        definition=f"Reading time in minutes for {reader} readers, at {rate} words a minute.",
    )
    def _(t_word: Floats, rate: int = rate) -> Floats:
        return t_word / rate
