//! The kinds of input, each described once with every library's own generators.

use std::fmt::Debug;
use std::panic::RefUnwindSafe;

use bolero::generator::bolero_generator::Driver;
use bolero::generator::one_value_of;
use bolero::{TypeGenerator, ValueGenerator, produce};
use gridcheck::Draws;
#[cfg(feature = "hegel")]
use hegel::generators::{self as hegels, BoxedGenerator, Generator};
use proptest::prelude::{BoxedStrategy, Strategy, any};
use proptest::string::string_regex;
use quickcheck::{Arbitrary, Gen};

/// gridcheck tells draws apart by where they are called. Single values pass their caller on and
/// tuples do not, so that each field is a place of its own, as in a closure. That holds as long as
/// an input has at most one [`List`], and no two tuples of the same length.
pub trait Input: Copy + Send + Sync + RefUnwindSafe + 'static {
    type Value: Clone + Debug + Send + Sync + RefUnwindSafe + TypeGenerator;

    /// The limit on its lists and strings. quickcheck has only one for a whole input.
    fn longest(self) -> usize {
        0
    }

    fn gridcheck(self, d: &mut Draws) -> Self::Value;
    fn quickcheck(self, source: &mut Gen) -> Self::Value;
    fn proptest(self) -> BoxedStrategy<Self::Value>;
    fn bolero(self, driver: &mut impl Driver) -> Option<Self::Value>;
    #[cfg(feature = "hegel")]
    fn hegel(self) -> BoxedGenerator<'static, Self::Value>;
}

macro_rules! whole_types {
    ($($name:ident: $type:ty, |$d:ident| $draw:expr, $hegel:ident;)*) => {$(
        #[derive(Clone, Copy)]
        pub struct $name;

        impl Input for $name {
            type Value = $type;

            #[track_caller]
            fn gridcheck(self, $d: &mut Draws) -> $type {
                $draw
            }

            fn quickcheck(self, source: &mut Gen) -> $type {
                Arbitrary::arbitrary(source)
            }

            fn proptest(self) -> BoxedStrategy<$type> {
                any::<$type>().boxed()
            }

            fn bolero(self, driver: &mut impl Driver) -> Option<$type> {
                produce().generate(driver)
            }

            #[cfg(feature = "hegel")]
            fn hegel(self) -> BoxedGenerator<'static, $type> {
                hegels::$hegel().boxed()
            }
        }
    )*};
}

whole_types! {
    Bool: bool, |d| d.boolean(), booleans;
    I32: i32, |d| d.int(..), integers;
    I64: i64, |d| d.int(..), integers;
    U64: u64, |d| d.int(..), integers;
}

macro_rules! floats {
    ($($name:ident: $type:ident by $draw:ident),*) => {$(
        /// Any float but NaN.
        #[derive(Clone, Copy)]
        pub struct $name;

        impl Input for $name {
            type Value = $type;

            #[track_caller]
            fn gridcheck(self, d: &mut Draws) -> $type {
                d.$draw(..)
            }

            fn quickcheck(self, source: &mut Gen) -> $type {
                std::iter::repeat_with(|| $type::arbitrary(source)).find(|x| !x.is_nan()).unwrap()
            }

            // `any` would leave out the infinities.
            fn proptest(self) -> BoxedStrategy<$type> {
                use proptest::num::$type::*;
                (POSITIVE | NEGATIVE | ZERO | SUBNORMAL | NORMAL | INFINITE).boxed()
            }

            // A filter would use up a case for each NaN.
            fn bolero(self, driver: &mut impl Driver) -> Option<$type> {
                std::iter::from_fn(|| produce::<$type>().generate(driver)).find(|x| !x.is_nan())
            }

            #[cfg(feature = "hegel")]
            fn hegel(self) -> BoxedGenerator<'static, $type> {
                hegels::floats().allow_nan(false).boxed()
            }
        }
    )*};
}

floats!(F32: f32 by float32, F64: f64 by float);

/// A number from the first to the second, both included.
#[derive(Clone, Copy)]
pub struct Between(pub usize, pub usize);

impl Input for Between {
    type Value = usize;

    #[track_caller]
    fn gridcheck(self, d: &mut Draws) -> usize {
        d.int(self.0..=self.1)
    }

    // quickcheck has no ranges, so its users take a remainder.
    fn quickcheck(self, source: &mut Gen) -> usize {
        self.0 + usize::arbitrary(source) % (self.1 - self.0 + 1)
    }

    fn proptest(self) -> BoxedStrategy<usize> {
        (self.0..=self.1).boxed()
    }

    fn bolero(self, driver: &mut impl Driver) -> Option<usize> {
        (self.0..=self.1).generate(driver)
    }

    #[cfg(feature = "hegel")]
    fn hegel(self) -> BoxedGenerator<'static, usize> {
        hegels::integers().min_value(self.0).max_value(self.1).boxed()
    }
}

/// Up to so many characters of any kind.
#[derive(Clone, Copy)]
pub struct Text(pub usize);

impl Input for Text {
    type Value = String;

    fn longest(self) -> usize {
        self.0
    }

    #[track_caller]
    fn gridcheck(self, d: &mut Draws) -> String {
        d.text(0..=self.0)
    }

    fn quickcheck(self, source: &mut Gen) -> String {
        String::arbitrary(source)
    }

    // `any` would leave out line ends and the other control characters.
    fn proptest(self) -> BoxedStrategy<String> {
        string_regex(&format!("(?s:.){{0,{}}}", self.0)).unwrap().boxed()
    }

    fn bolero(self, driver: &mut impl Driver) -> Option<String> {
        produce::<String>().with().len(0..=self.0).generate(driver)
    }

    #[cfg(feature = "hegel")]
    fn hegel(self) -> BoxedGenerator<'static, String> {
        hegels::text().max_size(self.0).boxed()
    }
}

/// Up to so many characters of an ASCII alphabet.
#[derive(Clone, Copy)]
pub struct Letters(pub usize, pub &'static str);

impl Input for Letters {
    type Value = String;

    fn longest(self) -> usize {
        self.0
    }

    #[track_caller]
    fn gridcheck(self, d: &mut Draws) -> String {
        d.string(0..=self.0, self.1)
    }

    fn quickcheck(self, source: &mut Gen) -> String {
        let places = Vec::<()>::arbitrary(source);
        places.iter().map(|()| char::from(*source.choose(self.1.as_bytes()).unwrap())).collect()
    }

    fn proptest(self) -> BoxedStrategy<String> {
        let class = String::from_iter(self.1.bytes().map(|letter| format!("\\x{letter:02x}")));
        string_regex(&format!("[{class}]{{0,{}}}", self.0)).unwrap().boxed()
    }

    fn bolero(self, driver: &mut impl Driver) -> Option<String> {
        let letter = one_value_of(self.1.as_bytes()).map_gen(char::from);
        produce::<String>().with().len(0..=self.0).chars(letter).generate(driver)
    }

    #[cfg(feature = "hegel")]
    fn hegel(self) -> BoxedGenerator<'static, String> {
        hegels::text().max_size(self.0).alphabet(self.1).boxed()
    }
}

/// Up to so many elements.
#[derive(Clone, Copy)]
pub struct List<I>(pub usize, pub I);

impl<I: Input> Input for List<I> {
    type Value = Vec<I::Value>;

    fn longest(self) -> usize {
        self.0
    }

    #[track_caller]
    fn gridcheck(self, d: &mut Draws) -> Self::Value {
        d.vec(0..=self.0, |d| self.1.gridcheck(d))
    }

    fn quickcheck(self, source: &mut Gen) -> Self::Value {
        Vec::<()>::arbitrary(source).iter().map(|()| self.1.quickcheck(source)).collect()
    }

    fn proptest(self) -> BoxedStrategy<Self::Value> {
        proptest::collection::vec(self.1.proptest(), 0..=self.0).boxed()
    }

    fn bolero(self, driver: &mut impl Driver) -> Option<Self::Value> {
        produce::<Self::Value>().with().len(0..=self.0).values(ForBolero(self.1)).generate(driver)
    }

    #[cfg(feature = "hegel")]
    fn hegel(self) -> BoxedGenerator<'static, Self::Value> {
        hegels::vecs(self.1.hegel()).max_size(self.0).boxed()
    }
}

/// All of a tuple's methods but gridcheck's, whose calls would share the place of the macro.
macro_rules! for_rivals {
    ($($field:tt),*) => {
        fn longest(self) -> usize {
            0$(.max(self.$field.longest()))*
        }

        fn quickcheck(self, source: &mut Gen) -> Self::Value {
            ($(self.$field.quickcheck(source)),*)
        }

        fn proptest(self) -> BoxedStrategy<Self::Value> {
            ($(self.$field.proptest()),*).boxed()
        }

        fn bolero(self, driver: &mut impl Driver) -> Option<Self::Value> {
            ($(ForBolero(self.$field)),*).generate(driver)
        }

        #[cfg(feature = "hegel")]
        fn hegel(self) -> BoxedGenerator<'static, Self::Value> {
            hegel::tuples!($(self.$field.hegel()),*).boxed()
        }
    };
}

impl<A: Input, B: Input> Input for (A, B) {
    type Value = (A::Value, B::Value);

    fn gridcheck(self, d: &mut Draws) -> Self::Value {
        (self.0.gridcheck(d), self.1.gridcheck(d))
    }

    for_rivals!(0, 1);
}

impl<A: Input, B: Input, C: Input> Input for (A, B, C) {
    type Value = (A::Value, B::Value, C::Value);

    fn gridcheck(self, d: &mut Draws) -> Self::Value {
        (self.0.gridcheck(d), self.1.gridcheck(d), self.2.gridcheck(d))
    }

    for_rivals!(0, 1, 2);
}

impl<A: Input, B: Input, C: Input, D: Input> Input for (A, B, C, D) {
    type Value = (A::Value, B::Value, C::Value, D::Value);

    fn gridcheck(self, d: &mut Draws) -> Self::Value {
        (self.0.gridcheck(d), self.1.gridcheck(d), self.2.gridcheck(d), self.3.gridcheck(d))
    }

    for_rivals!(0, 1, 2, 3);
}

/// An input as a generator that bolero can combine and run.
pub struct ForBolero<I>(pub I);

impl<I: Input> ValueGenerator for ForBolero<I> {
    type Output = I::Value;

    fn generate<D: Driver>(&self, driver: &mut D) -> Option<I::Value> {
        self.0.bolero(driver)
    }
}
