//! A checker proves that it works: by one protocol it accepts a right answer, and rejects a spoiled one.

use std::cmp::Ordering;
use std::sync::Arc;

use super::spoil::{Spoiled, spoiled};
use super::{Checker, Claim, Habits, Reply, is_less};
use crate::engine::Stopped;
use crate::problem::Content;
use crate::problem::helper::citing;
use crate::problem::protocol::{Protocol, Ruling};
use crate::runner::Way;

/// An answer to try a checker on.
#[derive(Clone)]
pub struct Exemplar {
    pub case: Content,
    pub answer: Arc<str>,
    /// If not, it is a solution's, and is right if the checker says so.
    pub is_known_right: bool,
}

/// How one protocol has fared so far.
struct Candidate {
    habits: Habits,
    standing: Standing,
    /// What to say if no protocol is proven.
    trouble: Option<Stopped>,
    /// Whether it has given any verdict, which shows that the file is meant for it.
    has_judged: bool,
}

#[derive(PartialEq)]
enum Standing {
    Open,
    /// For each spoiled answer of the deciding case, whether it was rejected.
    Proven(Vec<bool>),
    RuledOut,
}

struct OnSpoiled {
    reply: Reply,
    is_well_formed: bool,
}

impl Checker {
    pub fn is_proven(&self) -> bool {
        self.habits.get().is_some()
    }

    /// Takes answers until they decide. Without any, the proof waits for the first that it must judge.
    /// `is_told` is whether it will get the right answer beside each that it judges.
    pub fn prove(
        &self,
        exemplars: impl Iterator<Item = Result<Exemplar, Stopped>>,
        is_told: bool,
    ) -> Result<(), Stopped> {
        let mut seen = Vec::new();
        let exemplars = exemplars.inspect(|it| seen.extend(it.clone()));
        let mut candidates = self.tried_on(exemplars, is_told, false)?;
        // It may have rejected all of a solution's answers only for want of the right ones.
        if !is_told && !candidates.iter().any(Candidate::is_proven) {
            let told = self.tried_on(seen.iter().cloned().map(Ok), is_told, true)?;
            candidates = if told.iter().any(Candidate::is_proven) { told } else { candidates };
        }
        let proven = Vec::from_iter(candidates.iter().filter(|it| it.is_proven()));
        match proven[..] {
            [first, second, ..] if first.standing != second.standing => Err(Stopped(tr!(
                "the checker {} works both through `check` and as a program, and the two disagree. Keep one of them",
                self.program.name()
            ))),
            [first, ..] => Ok(_ = self.habits.set(first.habits)),
            [] if seen.is_empty() => Ok(()),
            [] => Err(self.failed_proof(&candidates)),
        }
    }

    /// Each protocol, after as many answers as it takes to decide.
    fn tried_on(
        &self,
        exemplars: impl Iterator<Item = Result<Exemplar, Stopped>>,
        is_told: bool,
        needs_answers: bool,
    ) -> Result<Vec<Candidate>, Stopped> {
        let function = matches!(self.function, Some(Ok(_))).then_some(Protocol::Function);
        let candidate = |protocol| Candidate {
            habits: Habits { protocol, needs_answers, scores_right_answers: false },
            standing: Standing::Open,
            trouble: None,
            has_judged: false,
        };
        let protocols = function.into_iter().chain([Protocol::Testlib, Protocol::Kattis]);
        let mut candidates = Vec::from_iter(protocols.map(candidate));
        let mut earlier = None;
        for exemplar in exemplars {
            let exemplar = exemplar?;
            for candidate in candidates.iter_mut().filter(|it| it.is_open()) {
                self.try_on(candidate, &exemplar, earlier.as_deref(), is_told)?;
            }
            earlier = Some(exemplar.answer);
            if candidates.iter().any(Candidate::is_proven)
                || !candidates.iter().any(Candidate::is_open)
            {
                break;
            }
        }
        Ok(candidates)
    }

    pub(super) fn prove_on(
        &self,
        Claim { case, actual, expected }: Claim,
    ) -> Result<Habits, Stopped> {
        let (answer, is_known_right) = (expected.unwrap_or(actual).into(), expected.is_some());
        let exemplar = Exemplar { case: case.clone(), answer, is_known_right };
        self.prove(std::iter::once(Ok(exemplar)), is_known_right)?;
        Ok(*self.habits.get().expect("a proof on an answer succeeds or fails"))
    }

    fn try_on(
        &self,
        candidate: &mut Candidate,
        exemplar: &Exemplar,
        other_answer: Option<&str>,
        is_told: bool,
    ) -> Result<(), Stopped> {
        let (protocol, Exemplar { case, answer, is_known_right }) =
            (candidate.habits.protocol, exemplar);
        let told = Claim { case, actual: answer, expected: Some(answer) };
        let is_told = is_told || candidate.habits.needs_answers;
        let mut claim = if is_told { told } else { Claim { expected: None, ..told } };
        let mut right = self.ask(protocol, claim, Way::Quick)?;
        if !is_told && *is_known_right && !right.is_approval() {
            candidate.habits.needs_answers = true;
            (claim, right) = (told, self.ask(protocol, told, Way::Quick)?);
        }
        candidate.habits.scores_right_answers = matches!(right.ruling, Ruling::Scored(_));
        candidate.has_judged |= !matches!(right.ruling, Ruling::Raised | Ruling::Broken);
        if right.is_approval() {
            let mut replies = Vec::new();
            for Spoiled { answer, is_well_formed } in spoiled(case, answer, other_answer) {
                let reply = self.ask(protocol, Claim { actual: &answer, ..claim }, Way::Quick)?;
                replies.push(OnSpoiled { reply, is_well_formed });
            }
            self.weigh(candidate, case, &right, &replies);
        } else if *is_known_right || right.ruling == Ruling::Broken {
            candidate.rule_out(self.refuses_right_answer(protocol, &right, case));
        } else if candidate.trouble.is_none() {
            candidate.trouble = Some(self.accepts_nothing(protocol, &right, case));
        }
        Ok(())
    }

    /// What the replies to spoiled answers prove, beside that to the right one.
    fn weigh(
        &self,
        candidate: &mut Candidate,
        case: &Content,
        right: &Reply,
        replies: &[OnSpoiled],
    ) {
        let score = |it: &OnSpoiled| match (it.reply.ruling, right.ruling) {
            (Ruling::Scored(score), Ruling::Scored(full)) if is_less(score, full) => Ordering::Less,
            (Ruling::Scored(score), Ruling::Scored(full)) if is_less(full, score) => {
                Ordering::Greater
            }
            (Ruling::Scored(_), Ruling::Accepted) => Ordering::Less,
            _ => Ordering::Equal,
        };
        // One that prints its verdict and always exits with 0 may still throw on some answers.
        let prints_verdict = candidate.habits.protocol != Protocol::Function
            && replies.iter().any(|it| it.reply.is_approval() && it.reply.run.end != right.run.end);
        let is_rejected = |it: &OnSpoiled| match it.reply.ruling {
            Ruling::Raised => it.is_well_formed && !prints_verdict,
            ruling => ruling == Ruling::Rejected || score(it).is_lt(),
        };
        let verdicts = Vec::from_iter(replies.iter().map(is_rejected));
        let broken = replies.iter().find(|it| it.reply.ruling == Ruling::Broken);
        candidate.trouble = broken
            .map(|it| self.helper_for(candidate.habits.protocol).blame(&it.reply.run, Some(case)));
        if replies.iter().any(|it| score(it).is_gt()) && !replies.iter().any(|it| score(it).is_lt())
        {
            let why = tr!(
                "the checker {} gives a spoiled answer more points than the right one, so its points cannot judge",
                self.program.name()
            );
            candidate.rule_out(Stopped(why + &citing(case)));
        } else if verdicts.contains(&true) {
            candidate.standing = Standing::Proven(verdicts);
        }
    }

    fn accepts_nothing(&self, protocol: Protocol, reply: &Reply, case: &Content) -> Stopped {
        let helper = self.helper_for(protocol);
        if reply.ruling != Ruling::Rejected {
            return helper.blame(&reply.run, Some(case));
        }
        let text = tr!(
            "the checker {} has accepted none of the solution's answers, and no right one is known, so either may be wrong. Add a sample with its answer, or a --reference",
            helper.name()
        );
        Stopped(format!(
            "{text}\n{}{}",
            protocol.rejection(helper.name(), &reply.run),
            citing(case)
        ))
    }

    /// Tells of the protocol that the file is most likely meant for.
    fn failed_proof(&self, candidates: &[Candidate]) -> Stopped {
        let meant =
            candidates.iter().find(|it| it.habits.protocol == Protocol::Function || it.has_judged);
        match (&meant.unwrap_or(&candidates[0]).trouble, &self.function) {
            (Some(trouble), _) => trouble.clone(),
            (None, Some(Err(why))) => Stopped(why.clone()),
            (None, _) => Stopped(tr!(
                "the checker {} accepted every spoiled answer, so it cannot judge. It rejects by status 1 as in testlib, by 43 as at Kattis, or by returning false from `check(case, actual, expected)`. What it prints does not count",
                self.program.name()
            )),
        }
    }
}

impl Candidate {
    fn is_open(&self) -> bool {
        self.standing == Standing::Open
    }

    fn is_proven(&self) -> bool {
        matches!(self.standing, Standing::Proven(_))
    }

    fn rule_out(&mut self, why: Stopped) {
        (self.standing, self.trouble) = (Standing::RuledOut, Some(why));
    }
}
