// A short input costs one allocation for the states and one for each type in use; a reused parser, none.
// prints: fresh 2
// prints: reused 0
%code {
use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
}
%locations
%nterm <u32> sum term
%nterm <String> unused
%%
sum: term | sum '+' term { $1 + $3 };
term: 'n' { 1 } | '(' sum ')' { $2 } | '-' term { $2 } | unused { 0 };
unused: 'u' { String::new() };
%%
struct Counting(AtomicUsize);

unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        self.0.fetch_add(1, Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATIONS: Counting = Counting(AtomicUsize::new(0));

fn main() {
    let mut parser = Parser::new();
    for name in ["fresh", "reused"] {
        let before = ALLOCATIONS.0.load(Relaxed);
        assert_eq!(parser.parse(chars("n+(n+-n)+n")).value, Some(4));
        println!("{name} {}", { ALLOCATIONS.0.load(Relaxed) - before });
    }
}
