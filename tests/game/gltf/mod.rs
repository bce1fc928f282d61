//! What glTF 2.0 and its extensions say that a model is.

mod drawing;
mod places;
mod plate;
mod warnings;
