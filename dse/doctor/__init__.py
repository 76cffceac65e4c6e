"""`dse doctor`: what works on this computer and its boards, and how to mend what does not."""
