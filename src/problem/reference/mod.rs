//! A user's reference: its answers, which all solutions share, and the reasons to distrust it.

mod patience;
mod replies;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use anyhow::Result;
use patience::Patience;
use replies::{Replies, Reply};

use super::content::LARGE;
use super::helper::{Helper, HelperRole, Workshop, citing};
use super::interactor::{self, Interactor, Opinion};
use super::{Care, Content, Expected, Interface};
use crate::engine::{Stopped, lock};
use crate::report::shortened;
use crate::runner::{End, Program, Purpose, Run, Source, Way, alone, charge};

/// Above this size, running out of stack is a limit of the reference and no fault.
const DEEP_SIZE: usize = 200;
/// An answer that a failure rests on is asked for this many more times, within this long.
const REPEATS: usize = 8;
const REPEATING_TIME: Duration = Duration::from_millis(300);
const MOST_SHOWN: usize = 200;

pub struct Reference {
    pub helper: Helper,
    patience: Mutex<Patience>,
    replies: Mutex<Replies>,
    /// By the case's fingerprint, and the time that a plain run was given.
    peaks_mb: Mutex<HashMap<(u64, Duration), Option<u64>>>,
    /// How it first crashed on a case that may be illegal.
    pub first_refusal: OnceLock<Stopped>,
}

/// One case, and what it takes to ask about it.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub case: &'a Content,
    /// The answer that came with it, which makes the reference's dispensable.
    pub stated: Option<&'a str>,
    pub interface: &'a Interface,
    /// Whether two of the reference's answers come to the same.
    pub are_alike: &'a dyn Fn(&str, &str) -> bool,
    /// Whether the case may break a condition that nothing has checked. A crash then says that it does.
    pub may_be_illegal: bool,
    /// What a search grants it beyond the usual time.
    pub extra_time: Duration,
}

impl Reference {
    pub fn start(source: &Source, interface: &Interface, workshop: &Workshop) -> Result<Self> {
        let helper = workshop.build(HelperRole::Reference, source, interface.call(None))?;
        Ok(Self {
            helper,
            patience: Mutex::default(),
            replies: Mutex::default(),
            peaks_mb: Mutex::default(),
            first_refusal: OnceLock::new(),
        })
    }

    /// The least that it has taken for a case. `None` until it has answered one.
    pub fn quickest(&self) -> Option<Duration> {
        lock(&self.patience).quickest
    }

    /// How many cases it has not answered in time, though they were not large.
    pub fn small_misses(&self) -> u64 {
        lock(&self.patience).small_misses
    }

    pub fn answer(&self, question: Question, care: Care) -> Result<Expected<Arc<str>>, Stopped> {
        let known = lock(&self.replies).to(question.case);
        let reply = match known {
            Some(known) if known.suffices(care, question.may_be_illegal) => {
                charge(known.cost);
                known
            }
            Some(known) if known.expected.answer().is_some() => {
                self.ask_again(question, &known, care)?
            }
            _ => self.ask(question, care)?,
        };
        let is_telling = care == Care::Confirming || question.stated.is_some();
        if is_telling && reply.expected.answer().is_some() {
            let longest = &mut lock(&self.patience).on_failing;
            *longest = reply.cost.max(*longest);
        }
        Ok(reply.expected)
    }

    /// Asks a plain run. If that differs, either the driver is wrong or the reference is unsteady.
    fn ask_again(&self, question: Question, earlier: &Reply, care: Care) -> Result<Reply, Stopped> {
        let plain = self.ask(question, Care::Confirming)?;
        let (Some(before), Some(now)) = (earlier.expected.answer(), plain.expected.answer()) else {
            return Ok(plain);
        };
        let has_changed = !(question.are_alike)(&before, &now);
        if has_changed && earlier.way == Way::Plain {
            return Err(self.unsteady(question.case, &before, &now));
        } else if !has_changed && care == Care::Auditing {
            return Ok(plain);
        }
        let (program, start) = (&self.helper.program, Instant::now());
        let request = question.interface.request(question.case, question.stated);
        let is_worth_it = |repeat: &usize| {
            *repeat == 0 && has_changed || start.elapsed() + earlier.cost < REPEATING_TIME
        };
        for _ in (0..REPEATS).take_while(is_worth_it) {
            let again = alone(|| program.run(request, earlier.way, program.allowance.time))?;
            let standard = if again.way == Way::Plain { &now } else { &before };
            if let End::Answer(other) = &again.end
                && !(question.are_alike)(standard, other)
            {
                return Err(self.unsteady(question.case, standard, other));
            }
        }
        if has_changed {
            program.drop_driver();
            lock(&self.replies).forget_the_drivers();
        }
        Ok(plain)
    }

    fn unsteady(&self, case: &Content, first: &str, second: &str) -> Stopped {
        let [first, second] =
            [first, second].map(|answer| shortened(answer.trim_end(), MOST_SHOWN));
        let text = tr!(
            "the reference {} does not always give the same answer. On one case it gave\n{first}\nand then\n{second}\n\
             If several answers are right, the problem needs a --checker.",
            self.helper.name(),
            first,
            second
        );
        Stopped(text + &citing(case))
    }

    fn ask(&self, question: Question, care: Care) -> Result<Reply, Stopped> {
        let (patience, full) = (*lock(&self.patience), self.helper.program.allowance.time);
        let limit = match care {
            Care::Shrinking => patience.for_shrinking(question.case.size()),
            // A sample is the reference's test too, so it is worth the whole limit.
            _ if care == Care::Confirming || question.stated.is_some() => full,
            _ => patience.for_searching(question.case.size(), question.extra_time, full),
        };
        let way =
            if matches!(care, Care::Searching | Care::Shrinking) { Way::Quick } else { Way::Plain };
        let reply = self.run(question, way, limit)?;
        lock(&self.replies).keep(question.case, reply.clone());
        Ok(reply)
    }

    fn run(
        &self,
        Question { case, stated, interface, may_be_illegal, .. }: Question,
        way: Way,
        limit: Duration,
    ) -> Result<Reply, Stopped> {
        let size = case.size();
        let has_answered = self.quickest().is_some();
        let is_cut_short = limit < self.helper.program.allowance.time;
        let is_no_fault = |run: &Run| match &run.end {
            End::Answer(_) | End::OutOfMemory => true,
            End::OutOfTime => is_cut_short || stated.is_some() || has_answered || size > DEEP_SIZE,
            End::Crash(crash) => size > DEEP_SIZE && crash.is_stack_overflow(),
            End::TooMuchOutput | End::Unusable(_) => false,
        };
        let is_refusal =
            |run: &Run| may_be_illegal && matches!(run.end, End::Crash(_)) && !is_no_fault(run);
        let run = self.helper.run_fairly(interface.request(case, stated), way, limit, |it| {
            is_no_fault(it) || is_refusal(it)
        })?;
        if let Interface::Dialogue(interactor) = interface {
            self.rule_out_objection(interactor, case, &run)?;
        }
        let (way, cost) = (run.way, run.cost());
        if is_refusal(&run) {
            self.first_refusal.get_or_init(|| self.helper.blame(&run, Some(case)));
            return Ok(Reply { expected: Expected::Illegal, way, cost });
        } else if !is_no_fault(&run) {
            return Err(self.helper.blame(&run, Some(case)));
        }
        let End::Answer(answer) = run.end else {
            let patience = &mut *lock(&self.patience);
            patience.misses += 1;
            patience.small_misses += u64::from(size < LARGE);
            return Ok(Reply { expected: Expected::Unaffordable, way, cost });
        };
        // A fresh process spends its time on starting, which says nothing of the case.
        if way == Way::Quick || !self.helper.program.has_driver() {
            let quickest = &mut lock(&self.patience).quickest;
            *quickest = Some(quickest.map_or(cost, |it| it.min(cost)));
        }
        Ok(Reply { expected: Expected::Answer(answer.into()), way, cost })
    }

    fn rule_out_objection(
        &self,
        interactor: &Interactor,
        case: &Content,
        run: &Run,
    ) -> Result<(), Stopped> {
        match (interactor.opinion(case, run)?, &run.dialogue) {
            (Opinion::Tripped(_), Some(dialogue)) => Err(interactor.blame(case, dialogue)),
            (Opinion::Objects(_, why), Some(dialogue)) => {
                let text = tr!(
                    "the reference {} does not get through the dialogue: {why}",
                    self.helper.name(),
                    why
                );
                Err(Stopped(text + &citing(case) + &interactor::citing(dialogue)))
            }
            _ => Ok(()),
        }
    }

    /// The memory that a plain run needs for the case. `None` if it gives no answer in this time.
    pub fn peak_mb(
        &self,
        case: &Content,
        time: Duration,
        interface: &Interface,
    ) -> Result<Option<u64>> {
        let key = (case.fingerprint(), time);
        if let Some(&known) = lock(&self.peaks_mb).get(&key) {
            return Ok(known);
        }
        let run =
            alone(|| self.helper.program.run(interface.request(case, None), Way::Plain, time))?;
        let peak = matches!(run.end, End::Answer(_)).then_some(run.peak_mb);
        lock(&self.peaks_mb).insert(key, peak);
        Ok(peak)
    }

    /// What its answer to this case took, if that is still known.
    pub fn cost_of(&self, case: &Content) -> Option<Duration> {
        lock(&self.replies).to(case).filter(|it| it.expected.answer().is_some()).map(|it| it.cost)
    }

    /// An answer that comes of undefined behaviour, such as an overflow, can blame nobody.
    pub fn rule_out_undefined(&self, case: &Content, interface: &Interface) -> Result<(), Stopped> {
        let source = self.helper.program.source.as_ref();
        let Some(source) = source.filter(|it| it.language.is_native) else {
            return Ok(());
        };
        let allowance = self.helper.program.allowance;
        let built = Program::build(source, interface.call(None), allowance, Purpose::Sanitized);
        let Ok(run) =
            built.and_then(|it| it.run(interface.request(case, None), Way::Plain, allowance.time))
        else {
            return Ok(());
        };
        let name = self.helper.name();
        match (run.undefined.first(), &run.end) {
            (Some(undefined), _) => Err(Stopped(
                tr!(
                    "the reference has undefined behaviour, so its answer proves nothing: {}",
                    undefined.located(name)
                ) + &citing(case),
            )),
            (None, End::Crash(crash)) if !crash.is_stack_overflow() && !run.frames.is_empty() => {
                Err(self.helper.blame(&run, Some(case)))
            }
            _ => Ok(()),
        }
    }
}
