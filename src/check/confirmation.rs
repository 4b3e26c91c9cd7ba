//! What follows when a suspected failure has been run again, plainly and alone.
//!
//! Every failure that is reported has passed through this table.

/// All that the decision rests on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Seen {
    pub second_look: SecondLook,
    /// Whether a helper's driver was dropped on the way, or the reference no longer answers.
    pub has_helper_changed: bool,
    /// Whether the first run was itself a plain one, which nothing else can have disturbed.
    pub was_first_run_plain: bool,
}

/// What the plain runs showed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum SecondLook {
    SameFailure,
    OtherFailure,
    NoFailure,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Conclusion {
    /// The failure stands.
    Confirmed,
    /// The plain run's failure stands, and the solution's driver is not to be trusted.
    FailsOtherwise,
    /// The solution failed just as a judge would have seen it, so it fails now and then.
    Intermittent,
    /// There is no failure. The answer that it was held to was wrong.
    HelperMisled,
    /// There is no failure. The way in which the solution was run made one.
    FalseAlarm,
}

impl Seen {
    pub fn conclusion(self) -> Conclusion {
        match self.second_look {
            SecondLook::SameFailure => Conclusion::Confirmed,
            SecondLook::OtherFailure => Conclusion::FailsOtherwise,
            SecondLook::NoFailure if self.has_helper_changed => Conclusion::HelperMisled,
            SecondLook::NoFailure if self.was_first_run_plain => Conclusion::Intermittent,
            SecondLook::NoFailure => Conclusion::FalseAlarm,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Conclusion::*;
    use super::SecondLook::*;
    use super::*;

    #[test]
    fn each_row_has_its_conclusion() {
        for (second_look, has_helper_changed, was_first_run_plain, conclusion) in [
            (SameFailure, false, false, Confirmed),
            (SameFailure, false, true, Confirmed),
            (SameFailure, true, false, Confirmed),
            (SameFailure, true, true, Confirmed),
            (OtherFailure, false, false, FailsOtherwise),
            (OtherFailure, false, true, FailsOtherwise),
            (OtherFailure, true, false, FailsOtherwise),
            (OtherFailure, true, true, FailsOtherwise),
            (NoFailure, false, false, FalseAlarm),
            (NoFailure, false, true, Intermittent),
            (NoFailure, true, false, HelperMisled),
            (NoFailure, true, true, HelperMisled),
        ] {
            let seen = Seen { second_look, has_helper_changed, was_first_run_plain };
            assert_eq!(seen.conclusion(), conclusion, "{seen:?}");
        }
    }
}
