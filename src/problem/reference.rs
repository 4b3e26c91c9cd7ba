//! A user's reference: its answers, which all solutions share, and the reasons to distrust it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::content::LARGE;
use super::helper::{Helper, HelperRole, Workshop, citing};
use super::interactor::{self, Interactor, Opinion};
use super::patience::Patience;
use super::{Care, Content, Expected, Interface};
use crate::engine::{Stopped, lock};
use crate::report::shortened;
use crate::runner::{End, Program, Purpose, Run, Source, Way, alone, charge};

/// Above this size, running out of stack is a limit of the reference and no fault.
const DEEP_SIZE: usize = 200;
/// Answers are kept up to this many bytes in all.
const MOST_KEPT_BYTES: usize = 32 << 20;
/// An answer that a failure rests on is asked for this many more times, within this long.
const REPEATS: usize = 8;
const REPEATING_TIME: Duration = Duration::from_millis(300);
const MOST_SHOWN: usize = 200;

pub struct Reference {
    pub helper: Helper,
    patience: Mutex<Patience>,
    kept: Mutex<KeptAnswers>,
    /// How it first crashed on a case that may be illegal.
    pub first_refusal: OnceLock<Stopped>,
}

#[derive(Default)]
struct KeptAnswers {
    /// By the case's fingerprint.
    answers: HashMap<u64, Reply>,
    bytes: usize,
    /// By the fingerprint, and the time that it was given.
    needs: HashMap<(u64, Duration), Option<Need>>,
}

#[derive(Clone, Copy)]
pub struct Need {
    pub peak_mb: u64,
}

#[derive(Clone)]
enum Reply {
    Answer(KeptAnswer),
    /// It had not answered after this long.
    Unaffordable(Duration),
    /// It threw, on a case that may be illegal.
    Refused,
}

#[derive(Clone)]
struct KeptAnswer {
    answer: Arc<str>,
    way: Way,
    cost: Duration,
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
        helper.program.warm_up(workshop.jobs)?;
        Ok(Self {
            helper,
            patience: Mutex::default(),
            kept: Mutex::default(),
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
        let known = lock(&self.kept).answers.get(&question.case.fingerprint()).cloned();
        let full = self.helper.program.allowance.time;
        let reply = match (known, care) {
            (Some(Reply::Refused), _) if question.may_be_illegal => Reply::Refused,
            (Some(reply @ Reply::Unaffordable(cost)), Care::Searching | Care::Auditing)
            | (
                Some(reply @ Reply::Answer(KeptAnswer { cost, .. })),
                Care::Searching | Care::Shrinking,
            ) => {
                charge(cost);
                reply
            }
            (Some(Reply::Answer(kept)), Care::Auditing) if kept.way == Way::Plain => {
                Reply::Answer(kept)
            }
            (Some(Reply::Answer(kept)), _) => self.ask_again(question, &kept, care)?,
            (_, Care::Confirming) => self.ask(question, Way::Plain, full)?,
            (_, Care::Shrinking) => {
                let limit = lock(&self.patience).for_shrinking(question.case.size());
                self.ask(question, Way::Quick, limit)?
            }
            (_, Care::Searching | Care::Auditing) => {
                // A sample is the reference's test too, so it is worth the whole limit.
                let (patience, size) = (*lock(&self.patience), question.case.size());
                let usual = patience.for_searching(size, question.extra_time, full);
                let limit = question.stated.map_or(usual, |_| full);
                self.ask(
                    question,
                    if care == Care::Auditing { Way::Plain } else { Way::Quick },
                    limit,
                )?
            }
        };
        if let Reply::Answer(kept) = &reply
            && (care == Care::Confirming || question.stated.is_some())
        {
            let longest = &mut lock(&self.patience).on_failing;
            *longest = kept.cost.max(*longest);
        }
        Ok(match reply {
            Reply::Answer(kept) => Expected::Answer(kept.answer),
            Reply::Unaffordable(_) => Expected::Unaffordable,
            Reply::Refused => Expected::Illegal,
        })
    }

    /// Asks a plain run. If that differs, either the driver is wrong or the reference is unsteady.
    fn ask_again(
        &self,
        question: Question,
        earlier: &KeptAnswer,
        care: Care,
    ) -> Result<Reply, Stopped> {
        let full = self.helper.program.allowance.time;
        let reply = self.ask(question, Way::Plain, full)?;
        let Reply::Answer(plain) = reply else { return Ok(reply) };
        let is_same = (question.are_alike)(&earlier.answer, &plain.answer);
        if is_same && care == Care::Auditing {
            return Ok(Reply::Answer(plain));
        }
        let request = question.interface.request(question.case, question.stated);
        let start = Instant::now();
        let is_in_time = |repeat: &usize| {
            *repeat == 0 && !is_same || start.elapsed() + earlier.cost < REPEATING_TIME
        };
        for _ in (0..REPEATS).take_while(is_in_time) {
            let again = alone(|| {
                self.helper.program.run(request, earlier.way, self.helper.program.allowance.time)
            })?;
            let standard = if again.way == Way::Plain { &plain.answer } else { &earlier.answer };
            match again.end {
                End::Answer(other) if !(question.are_alike)(standard, &other) => {
                    return Err(self.unsteady(question.case, standard, &other));
                }
                _ => {}
            }
        }
        if !is_same && earlier.way == Way::Plain {
            return Err(self.unsteady(question.case, &earlier.answer, &plain.answer));
        } else if !is_same {
            self.helper.program.drop_driver();
            lock(&self.kept)
                .answers
                .retain(|_, reply| matches!(reply, Reply::Answer(it) if it.way == Way::Plain));
        }
        Ok(Reply::Answer(plain))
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

    fn ask(&self, question: Question, way: Way, limit: Duration) -> Result<Reply, Stopped> {
        let reply = self.run(question, way, limit)?;
        let kept = &mut *lock(&self.kept);
        // The latest answers matter most, since a failure is confirmed against them.
        if kept.bytes > MOST_KEPT_BYTES {
            *kept = KeptAnswers::default();
        }
        kept.bytes += size_of::<KeptAnswer>()
            + if let Reply::Answer(it) = &reply { it.answer.len() } else { 0 };
        kept.answers.insert(question.case.fingerprint(), reply.clone());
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
        if is_refusal(&run) {
            self.first_refusal.get_or_init(|| self.helper.blame(&run, Some(case)));
            return Ok(Reply::Refused);
        } else if !is_no_fault(&run) {
            return Err(self.helper.blame(&run, Some(case)));
        }
        let (way, cost) = (run.way, run.cost());
        let End::Answer(answer) = run.end else {
            let patience = &mut *lock(&self.patience);
            patience.misses += 1;
            patience.small_misses += u64::from(size < LARGE);
            return Ok(Reply::Unaffordable(cost));
        };
        // A fresh process spends its time on starting, which says nothing of the case.
        if way == Way::Quick || !self.helper.program.has_driver() {
            let quickest = &mut lock(&self.patience).quickest;
            *quickest = Some(quickest.map_or(cost, |it| it.min(cost)));
        }
        Ok(Reply::Answer(KeptAnswer { answer: answer.into(), way, cost }))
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

    /// What a plain run needs for the case. `None` if it gives no answer in this time.
    pub fn need(
        &self,
        case: &Content,
        time: Duration,
        interface: &Interface,
    ) -> Result<Option<Need>> {
        let key = (case.fingerprint(), time);
        if let Some(&known) = lock(&self.kept).needs.get(&key) {
            return Ok(known);
        }
        let run =
            alone(|| self.helper.program.run(interface.request(case, None), Way::Plain, time))?;
        let need = matches!(run.end, End::Answer(_)).then_some(Need { peak_mb: run.peak_mb });
        lock(&self.kept).needs.insert(key, need);
        Ok(need)
    }

    /// What its answer to this case took, if that is still known.
    pub fn cost_of(&self, case: &Content) -> Option<Duration> {
        match lock(&self.kept).answers.get(&case.fingerprint())? {
            Reply::Answer(kept) => Some(kept.cost),
            Reply::Unaffordable(_) | Reply::Refused => None,
        }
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
