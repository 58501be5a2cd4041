"""Problems that a child can solve, after the Alice in Wonderland study."""
