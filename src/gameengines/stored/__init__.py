"""All that only the data of earlier releases needs. Only what opens stored data imports this."""
