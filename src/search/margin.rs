//! The numbers that a search is tuned by.
//!
//! Each is a constant, except under the feature `internals`, where a tuner may set it.

#[cfg(feature = "internals")]
pub use settable::Margin;

/// Makes a function of each `name = value in least..=most;`, and under `internals` a list `ALL`.
macro_rules! margins {
    ($($(#[$doc:meta])* $name:ident = $value:literal in $least:literal..=$most:literal;)*) => {
        $(
            $(#[$doc])*
            #[inline(always)]
            pub(super) fn $name() -> i32 {
                const { assert!($least <= $value && $value <= $most) };
                cfg_select! {
                    feature = "internals" => settable::$name.get(),
                    _ => $value,
                }
            }
        )*

        #[cfg(feature = "internals")]
        #[allow(non_upper_case_globals)]
        mod settable {
            use $crate::search::Margin;

            $(pub static $name: Margin = Margin::new(stringify!($name), $value, $least..=$most);)*
        }

        /// The search's margins.
        #[cfg(feature = "internals")]
        pub static ALL: &[&$crate::search::Margin] = &[$(&settable::$name),*];
    };
}

pub(crate) use margins;

#[cfg(feature = "internals")]
mod settable {
    use std::ops::RangeInclusive;
    use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

    /// A number of a search, which has one value for the whole process.
    #[derive(Debug)]
    pub struct Margin {
        /// Its name in the source, and as an option of the engine.
        pub name: &'static str,
        /// Its value in the source.
        pub default: i32,
        /// The values that are worth trying, all of which are safe.
        pub range: RangeInclusive<i32>,
        value: AtomicI32,
    }

    impl Margin {
        pub(crate) const fn new(
            name: &'static str,
            default: i32,
            range: RangeInclusive<i32>,
        ) -> Margin {
            Margin { name, default, range, value: AtomicI32::new(default) }
        }

        #[inline(always)]
        pub(crate) fn get(&self) -> i32 {
            self.value.load(Relaxed)
        }

        /// Takes the nearest value in its range.
        pub fn set(&self, value: i32) {
            self.value.store(value.clamp(*self.range.start(), *self.range.end()), Relaxed);
        }
    }
}
