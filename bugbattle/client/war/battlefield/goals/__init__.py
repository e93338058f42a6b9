"""What the battlefield shows of goals, triggers and Cake."""
