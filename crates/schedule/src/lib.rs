//! An exact scheduler for tasks, people and shared resources.
